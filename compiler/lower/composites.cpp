#include "compiler/lower/composites.h"

#include <algorithm>

#include "compiler/lower/constants.h"
#include "compiler/lower/expressions.h"
#include "compiler/lower/maps.h"
#include "compiler/lower/memory.h"

namespace minigo::lower {
namespace {

constexpr size_t kFewestMembersForImage = 6;
constexpr int64_t kLargestImagePerMember = 1024;  // A sparse array is not worth an image.

// One field or element, as a literal gives it.
struct Member {
  int64_t index, offset;
  const Type* type;
  bool is_blank;  // Its value is dropped.
  ExpressionId value;
};

Expressions elements_of(const Body& body, ExpressionId literal) {
  return body.file()[body.file().get<syntax::CompositeLiteral>(literal).elements];
}

// `type` is a struct, an array or a slice.
template <typename Visit>
void for_each_member(Body& body, ExpressionId literal, const Type* type, Visit visit) {
  int64_t index = 0;
  for (ExpressionId value : elements_of(body, literal)) {
    if (const auto* keyed = body.file().get_if<syntax::KeyValue>(value)) {
      index = body.info().element_index_of(value);
      value = keyed->value;
      if (type->kind == Kind::Struct) give_name(body, value, keyed->key);
    }
    if (type->kind == Kind::Struct) {
      const runtime::Field& field = type->fields[index];
      visit(Member{index, static_cast<int64_t>(field.offset), field.type, field.name.view() == "_",
                   value});
    } else {
      visit(Member{index, index * size_of(type->element), type->element, false, value});
    }
    ++index;
  }
}

// A member that is a struct or an array in place, and is written as a literal too.
bool is_nested_literal(const Body& body, const Member& member) {
  return is_aggregate(member.type) && !member.is_blank &&
         body.pending<syntax::CompositeLiteral>(member.value) != nullptr;
}

// Fails unless all the members are constant. With no `image`, only finds that out.
bool write_image(Body& body, ExpressionId literal, const Type* type, std::byte* image) {
  bool is_constant = true;
  for_each_member(body, literal, type, [&](const Member& member) {
    if (!is_constant || body.source.is_nil(member.value)) return;
    std::byte* memory = image != nullptr ? image + member.offset : nullptr;
    const types::ConstantValue* value = body.info().constant_of(member.value);
    if (is_nested_literal(body, member)) {
      is_constant = write_image(body, body.source.bare(member.value), member.type, memory);
    } else if (value == nullptr || member.is_blank || is_interface(member.type) ||
               member.type->kind == Kind::Slice) {
      is_constant = false;
    } else if (memory != nullptr) {
      encode(body, *value, member.type, memory);
    }
  });
  return is_constant;
}

// Fills `bytes` of memory that is still zero.
void build_in_place(Body& body, ExpressionId literal, const Type* type, ir::Address address,
                    int64_t bytes) {
  ir::Builder& code = body.code;
  const auto count = elements_of(body, literal).size();
  if (count >= kFewestMembersForImage &&
      bytes <= static_cast<int64_t>(count) * kLargestImagePerMember &&
      write_image(body, literal, type, nullptr)) {
    std::byte* image = body.unit.data.constant(static_cast<size_t>(bytes));
    write_image(body, literal, type, image);
    // An image points only to static memory, which the collector need not hear of.
    return code.copy(code.compute(address), code.pointer(image), code.integer(bytes),
                     body.basic(Kind::Uint8), ir::kNoOverlap);
  }
  for_each_member(body, literal, type, [&](const Member& member) {
    if (is_nested_literal(body, member)) {
      return build_in_place(body, body.source.bare(member.value), member.type,
                            address + member.offset, size_of(member.type));
    }
    const Operand value = evaluate_as(body, member.value, member.type);
    if (!member.is_blank) initialize(code, address + member.offset, value);
  });
}

Operand split_literal(Body& body, ExpressionId literal, const Type* type) {
  Operand whole = zero_of(body.code, type);
  for_each_member(body, literal, type, [&](const Member& member) {
    const Operand value = evaluate_as(body, member.value, member.type);
    if (member.is_blank) return;
    std::ranges::copy(value.words, whole.words.begin() + first_part_at(type, member.offset));
  });
  return whole;
}

Operand slice_literal(Body& body, ExpressionId literal, const Type* type) {
  int64_t length = 0;
  for_each_member(body, literal, type,
                  [&](const Member& member) { length = std::max(length, member.index + 1); });
  const Value data = body.code.allocate(type->element, length);
  build_in_place(body, literal, type, {data}, length * size_of(type->element));
  return {type, {data, body.code.integer(length), body.code.integer(length)}};
}

Operand map_literal(Body& body, ExpressionId literal, const Type* type) {
  const Expressions entries = elements_of(body, literal);
  const Operand map = make_map(body, type, body.code.integer(std::ssize(entries)));
  for (const ExpressionId entry : entries) {
    const auto& [key, value] = body.file().get<syntax::KeyValue>(entry);
    const Place element{.form = Place::Form::MapElement,
                        .type = type->element,
                        .value = map,
                        .key = evaluate_as(body, key, type->key),
                        .source = entry};
    store(body, element, evaluate_as(body, value, type->element));
  }
  return map;
}

Operand composite_value(Body& body, ExpressionId literal, const Type* type) {
  if (type->kind == Kind::Map) return map_literal(body, literal, type);
  if (type->kind == Kind::Slice) return slice_literal(body, literal, type);
  if (is_split(type)) return split_literal(body, literal, type);
  const Value address = body.code.allocate(type);
  build_in_place(body, literal, type, {address}, size_of(type));
  return {type, {address}};
}

}  // namespace

Operand composite_literal(Body& body, ExpressionId id) {
  const Type* type = body.source.type_of(id);
  if (type->kind == Kind::Pointer) return {type, {new_composite(body, id, type->element)}};
  return composite_value(body, id, type);
}

Value new_composite(Body& body, ExpressionId id, const Type* type) {
  const Operand value = composite_value(body, id, type);
  body.origins.at(id);
  return new_holding(body.code, value);
}

Operand slice_of(Body& body, const Type* type, std::span<const Operand> elements) {
  ir::Builder& code = body.code;
  if (elements.empty()) return zero_of(code, type);
  const int64_t length = std::ssize(elements);
  const Value data = code.allocate(type->element, length);
  for (int64_t i = 0; i < length; ++i) {
    initialize(code, {.base = data, .offset = i * size_of(type->element)}, elements[i]);
  }
  return {type, {data, code.integer(length), code.integer(length)}};
}

void give_name(Body& body, ExpressionId value, ExpressionId name) {
  const auto* unary = body.pending<syntax::Unary>(value);
  if (body.pending<syntax::Call>(value) != nullptr ||
      (unary != nullptr && unary->operation == Operator::Address)) {
    body.given_names[body.source.bare(value)] = name;
  }
}

}  // namespace minigo::lower
