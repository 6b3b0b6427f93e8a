// How Go values cross a call as words: see vm/bytecode/function.h.
#pragma once

#include <span>

#include "compiler/lower/layout.h"

namespace minigo::lower {

using TypeSpan = std::span<const Type* const>;
using WordTypes = std::vector<ir::Type>;

void add_word_types(const Type* type, WordTypes& words);
void pack(ir::Builder& code, const Operand& value, ir::Values& words);
// Takes its words from the front of `words`.
Operand unpack(ir::Builder& code, const Type* type, std::span<const Value>& words);

// The words of the results that are split. The others go where the caller says.
WordTypes result_words(TypeSpan results);

// Where parameters of these types lie among the words of a call. They have no names yet.
std::vector<bytecode::Parameter> describe_parameters(TypeSpan types);

// What a function is called with.
struct Arguments {
  Operands values;
  ir::Values result_addresses;
  Value closure{};
};

// Starts a function, and gives it its signature.
Arguments receive_arguments(ir::Builder& code, TypeSpan parameters, TypeSpan results,
                            bool has_closure = false);

// Ends a block with a return.
void return_values(ir::Builder& code, std::span<const Operand> values,
                   std::span<const Value> result_addresses);

}  // namespace minigo::lower
