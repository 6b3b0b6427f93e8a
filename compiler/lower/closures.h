// A closure is a Function followed by what it captured: the value of each variable that never
// changes, and the address of each one that does. Each of their parts takes a word.
#pragma once

#include "compiler/lower/body.h"

namespace minigo::lower {

Operand function_literal(Body& body, ExpressionId id);

const types::ClosureNumbers& closure_numbers(Body& body);
// The routine being lowered, or for the body of a loop, the function that the loop is in.
const Routine& enclosing_function(const Body& body);
// A routine inside that function, which is named after it.
Routine& nested_routine(Body& body, std::string_view suffix, int number,
                        compiler::RoutineSource source);

// What a closure must know to use these variables, by their keys. `values` gets what it must hold.
compiler::Environment capture(Body& body, std::span<const void* const> keys, Operands& values);
// The other side: binds those variables in the closure's own body.
void bind_captures(Body& body, const compiler::Environment& environment, Value closure);

Value make_closure(Body& body, const Routine& code, std::span<const Operand> values);

// Takes the values that `make_closure` was given out of a closure, in the same order.
class CapturedValues {
 public:
  CapturedValues(ir::Builder& code, Value closure) : code_(code), closure_(closure) {}

  Operand next(const Type* type);

 private:
  Value next_word(ir::Type type);

  ir::Builder& code_;
  Value closure_;
  int64_t taken_ = 0;
};

}  // namespace minigo::lower
