#include "compiler/lower/constants.h"

#include <algorithm>
#include <cstring>

#include "compiler/lower/conversions.h"

namespace minigo::lower {
namespace {

template <typename Plain>
void put(std::byte* memory, Plain value) {
  std::memcpy(memory, &value, sizeof value);
}

}  // namespace

int64_t integer_bits(const types::ConstantValue& value) {
  if (value.kind() == types::ConstantKind::Bool) return value.bool_value() ? 1 : 0;
  if (const std::optional<int64_t> small = value.to_int64()) return *small;
  return static_cast<int64_t>(value.to_uint64().value_or(UINT64_MAX));
}

void encode(Body& body, const types::ConstantValue& value, const Type* type, std::byte* memory) {
  switch (type->kind) {
    case Kind::String:
      return put(memory, *body.unit.data.string(value.kind() == types::ConstantKind::String
                                                    ? value.string_value()
                                                    : code_point_to_string(value).string_value()));
    case Kind::Float32:
      return put(memory, value.to_float());
    case Kind::Float64:
      return put(memory, value.to_double());
    case Kind::Complex64:
      put(memory, value.to_float());
      return put(memory + sizeof(float), value.imaginary().to_float());
    case Kind::Complex128:
      put(memory, value.to_double());
      return put(memory + sizeof(double), value.imaginary().to_double());
    default:
      const int64_t bits = integer_bits(value);
      std::memcpy(memory, &bits, type->size);
  }
}

Operand constant(Body& body, const types::ConstantValue& value, const Type* type) {
  if (is_integer(type) || type->kind == Kind::Bool) {
    return {type, {body.code.integer(integer_bits(value))}};
  }
  if (type->kind == Kind::Slice)
    return convert(body, constant_string(body, value.string_value()), type);
  std::byte memory[2 * kWord];
  encode(body, value, type, memory);
  Operand operand{type};
  for (const Part& part : parts_of(type)) {
    int64_t bits = 0;
    std::memcpy(&bits, memory + part.offset, bytecode::bytes_in(part.width));
    operand.words.push_back(body.function.constant(part.type, bits));
  }
  return operand;
}

Operand constant_string(Body& body, std::string_view text) {
  const runtime::String* string = body.unit.data.string(text);
  return {body.basic(Kind::String),
          {body.code.pointer(string->data), body.code.integer(string->length)}};
}

Operand constant_int(Body& body, int64_t value) {
  return {body.basic(Kind::Int), {body.code.integer(value)}};
}

std::optional<Value> static_copy(Body& body, const Operand& value) {
  const auto is_constant = [&](Value word) { return body.function.constant_of(word).has_value(); };
  if (!is_split(value.type) || !std::ranges::all_of(value.words, is_constant)) return std::nullopt;
  std::string bytes(value.type->size, '\0');
  const Value* word = value.words.data();
  for (const Part& part : parts_of(value.type)) {
    std::memcpy(bytes.data() + part.offset, &body.function[*word++].number,
                bytecode::bytes_in(part.width));
  }
  return body.code.pointer(body.unit.data.shared_constant(bytes));
}

}  // namespace minigo::lower
