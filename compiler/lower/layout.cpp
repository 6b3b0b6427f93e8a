#include "compiler/lower/layout.h"

#include <algorithm>

namespace minigo::lower {
namespace {

constexpr size_t kMostParts = 10;
constexpr int64_t kLongestSplitArray = 4;

// False as soon as it is clear that the type is not split.
bool add_parts(const Type* type, int64_t offset, Parts& parts) {
  using enum ir::Type;
  const auto add = [&](std::initializer_list<Part> more) {
    for (const Part& part : more) parts.emplace_back(part).offset += offset;
    return parts.size() <= kMostParts;
  };
  constexpr Part kLength{kWord, Integer, Width::Word, true};
  if (type->size == 0) return true;
  switch (type->kind) {
    case Kind::Float32:
      return add({{0, Float32, Width::Uint32}});
    case Kind::Float64:
      return add({{0, Float64}});
    case Kind::Complex64:
      return add({{0, Float32, Width::Uint32}, {sizeof(float), Float32, Width::Uint32}});
    case Kind::Complex128:
      return add({{0, Float64}, {kWord, Float64}});
    case Kind::String:
      return add({{0, Pointer}, kLength});
    case Kind::Slice:
      return add({{0, Pointer}, kLength, {2 * kWord, Integer, Width::Word, true}});
    case Kind::Interface:
      return add({{0, Integer}, {kWord, Pointer}});
    case Kind::Struct:
      return std::ranges::all_of(type->fields, [&](const runtime::Field& field) {
        return add_parts(field.type, offset + static_cast<int64_t>(field.offset), parts);
      });
    case Kind::Array:
      if (type->length > kLongestSplitArray) return false;
      for (int64_t i = 0; i < type->length; ++i) {
        if (!add_parts(type->element, offset + i * size_of(type->element), parts)) return false;
      }
      return true;
    default:
      return add({type->has_pointers() ? Part{0, Pointer} : Part{0, Integer, width_of(type)}});
  }
}

}  // namespace

bool is_split(const Type* type) {
  Parts parts;
  return !is_aggregate(type) || add_parts(type, 0, parts);
}

Parts parts_of(const Type* split) {
  Parts parts;
  add_parts(split, 0, parts);
  return parts;
}

bool has_array(const Type* split) {
  if (split->kind != Kind::Struct) return split->kind == Kind::Array && split->size != 0;
  return split->size != 0 && std::ranges::any_of(split->fields, has_array, &runtime::Field::type);
}

Width width_of(const Type* type) {
  const bool has_sign = is_signed(type);
  switch (type->size) {
    case 1:
      return has_sign ? Width::Int8 : Width::Uint8;
    case 2:
      return has_sign ? Width::Int16 : Width::Uint16;
    case 4:
      return has_sign ? Width::Int32 : Width::Uint32;
    default:
      return Width::Word;
  }
}

size_t first_part_at(const Type* split, int64_t offset) {
  return static_cast<size_t>(std::ranges::count_if(
      parts_of(split), [offset](const Part& part) { return part.offset < offset; }));
}

Operand Operand::member(int64_t offset, const Type* member_type) const {
  const auto first = words.begin() + first_part_at(type, offset);
  return {member_type, ir::Values(first, first + parts_of(member_type).size())};
}

}  // namespace minigo::lower
