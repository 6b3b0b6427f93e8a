#include "compiler/lower/convention.h"

#include <algorithm>

#include "compiler/lower/memory.h"

namespace minigo::lower {
namespace {

// Calls `visit` with the range of a split type's parts that lie in each of its words.
template <typename Visit>
void for_each_word(const Type* type, Visit visit) {
  const Parts parts = parts_of(type);
  size_t first = 0;
  for (int64_t offset = 0; offset < size_of(type); offset += kWord) {
    size_t end = first;
    while (end < parts.size() && parts[end].offset < offset + kWord) ++end;
    visit(std::span(parts).subspan(first, end - first), first);
    first = end;
  }
}

bool travels_alone(std::span<const Part> parts) {
  return parts.size() == 1 && parts[0].offset % kWord == 0;
}

int64_t shift_of(const Part& part) { return part.offset % kWord * 8; }

Width without_sign(Width width) {
  return bytecode::extends_sign(width) ? static_cast<Width>(static_cast<int>(width) + 1) : width;
}

}  // namespace

void add_word_types(const Type* type, WordTypes& words) {
  if (!is_split(type)) return words.push_back(ir::Type::Pointer);
  for_each_word(type, [&](std::span<const Part> parts, size_t) {
    words.push_back(travels_alone(parts) ? parts[0].type : ir::Type::Integer);
  });
}

void pack(ir::Builder& code, const Operand& value, ir::Values& words) {
  if (!is_split(value.type)) return words.push_back(value.only());
  for_each_word(value.type, [&](std::span<const Part> parts, size_t next) {
    if (travels_alone(parts)) return words.push_back(value.words[next]);
    Value word = code.integer(0);
    for (const Part& part : parts) {
      const Value bits = code.reinterpret(value.words[next++], ir::Type::Integer);
      const Value field = code.extend(bits, without_sign(part.width));
      word = code.binary(Op::Or, word, code.binary(Op::ShiftLeft, field, shift_of(part)));
    }
    words.push_back(word);
  });
}

Operand unpack(ir::Builder& code, const Type* type, std::span<const Value>& words) {
  const auto take = [&words] { return std::exchange(words, words.subspan(1)).front(); };
  if (!is_split(type)) return {type, {take()}};
  Operand value{type};
  for_each_word(type, [&](std::span<const Part> parts, size_t) {
    const Value word = take();
    for (const Part& part : parts) {
      // A native copies a struct as it lies in memory, and so extends none of its fields.
      if (travels_alone(parts) && (part.type != ir::Type::Integer || !is_aggregate(type))) {
        value.words.push_back(word);
        continue;
      }
      const Value bits = code.binary(Op::ShiftRightUnsigned, word, shift_of(part));
      value.words.push_back(code.reinterpret(code.extend(bits, part.width), part.type));
    }
  });
  return value;
}

WordTypes result_words(TypeSpan results) {
  WordTypes words;
  for (const Type* result : results) {
    if (is_split(result)) add_word_types(result, words);
  }
  return words;
}

std::vector<bytecode::Parameter> describe_parameters(TypeSpan types) {
  std::vector<bytecode::Parameter> parameters;
  parameters.reserve(types.size());
  WordTypes words;
  for (const Type* type : types) {
    const auto first = static_cast<int32_t>(words.size());
    add_word_types(type, words);
    parameters.push_back(
        {{}, type, first, static_cast<int32_t>(words.size()) - first, !is_split(type)});
  }
  return parameters;
}

Arguments receive_arguments(ir::Builder& code, TypeSpan parameters, TypeSpan results,
                            bool has_closure) {
  ir::Function& function = code.function();
  function.results = result_words(results);
  for (const Type* parameter : parameters) add_word_types(parameter, function.parameters);
  const auto addresses = static_cast<size_t>(std::ranges::count(results, false, is_split));
  function.parameters.insert(function.parameters.end(), addresses + has_closure, ir::Type::Pointer);

  ir::Values words;
  for (const ir::Type type : function.parameters) {
    words.push_back(code.add({.op = Op::Parameter, .type = type, .number = std::ssize(words)}));
  }
  Arguments arguments;
  std::span<const Value> rest = words;
  for (const Type* parameter : parameters) {
    const Operand& value = arguments.values.emplace_back(unpack(code, parameter, rest));
    if (parameter->kind == Kind::String || parameter->kind == Kind::Slice) {
      for (const Value size : std::span(value.words).subspan(1))
        function[size].flags |= ir::kLength;
    }
  }
  arguments.result_addresses.assign(rest.begin(), rest.begin() + addresses);
  if (has_closure) arguments.closure = rest.back();
  return arguments;
}

void return_values(ir::Builder& code, std::span<const Operand> values,
                   std::span<const Value> result_addresses) {
  ir::Values words;
  const Value* address = result_addresses.data();
  for (const Operand& value : values) {
    if (is_split(value.type)) {
      pack(code, value, words);
    } else {
      write(code, {*address++}, value);
    }
  }
  code.finish(Op::Return, std::move(words));
}

}  // namespace minigo::lower
