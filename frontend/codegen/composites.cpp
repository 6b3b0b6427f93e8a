// Composite literals. A small value is built in the frame, and copied to the heap in one step if it
// must live there. A large one is built where it will stay. One made only of constants is copied
// from an image.
#include <algorithm>

#include "frontend/codegen/generator.h"

namespace minigo::codegen {
namespace {

constexpr int64_t kLargestBuiltInFrame = 512;
constexpr size_t kFewestPartsForImage = 6;
constexpr int64_t kLargestImagePerPart = 1024;  // A sparse array is not worth an image.

// Whether the parts leave none of the value's fields or elements zero.
bool covers(std::span<const Part> parts, const Type* type) {
  const size_t count = type->kind == Kind::Struct ? type->fields.size() : type->length;
  return parts.size() == count &&
         std::ranges::all_of(parts, [](const Part& part) { return part.type != nullptr; });
}

}  // namespace

// `type` is a struct, an array or a slice.
std::vector<Part> Generator::parts_of(ExpressionId literal, const Type* type) {
  std::vector<Part> parts;
  int64_t index = 0;
  for (ExpressionId element : file()[file().get<syntax::CompositeLiteral>(literal).elements]) {
    if (const auto* keyed = file().get_if<syntax::KeyValue>(element)) {
      index = info().element_index_of(element);
      element = keyed->value;
      if (type->kind == Kind::Struct) christen(operand(element), keyed->key);
    }
    if (type->kind == Kind::Struct) {
      const runtime::Field& field = type->fields[index];
      parts.push_back({static_cast<int64_t>(field.offset),
                       field.name.view() != "_" ? field.type : nullptr, operand(element)});
    } else {
      parts.push_back({index * size_of(type->element), type->element, operand(element)});
    }
    ++index;
  }
  return parts;
}

Register Generator::composite_literal(ExpressionId id, Target target) {
  const Type* type = type_of(id);
  if (type->kind == Kind::Pointer) return new_composite(id, type->element, target);
  return composite_value(id, type, target);
}

Register Generator::composite_value(ExpressionId id, const Type* type, Target target) {
  if (type->kind == Kind::Map) return map_literal(id, type);
  const std::vector<Part> parts = parts_of(id, type);
  if (type->kind != Kind::Slice) return build_in_frame(type, parts, target);

  int64_t length = 0, next = 0;
  for (ExpressionId element : file()[file().get<syntax::CompositeLiteral>(id).elements]) {
    if (file().get_if<syntax::KeyValue>(element) != nullptr)
      next = info().element_index_of(element);
    length = std::max(length, ++next);
  }
  return build_slice(type->element, length, parts, target);
}

// &T{…}
Register Generator::new_composite(ExpressionId id, const Type* type, Target target) {
  if (is_aggregate(type)) return build_on_heap(type, parts_of(id, type), target);
  const Register mark = code_.top();
  const Register value = composite_value(id, type, {});
  const Register pointer = destination(mark, target, basic(Kind::UnsafePointer));
  code_.emit(Opcode::NewFrom, pointer, value);
  code_.extra(type);
  return pointer;
}

Register Generator::build_in_frame(const Type* type, std::span<const Part> parts, Target target) {
  if (parts.empty()) return zero(type, target);
  if (const std::optional<Place> image = static_image(type, parts)) return load(*image, target);
  const Register value = target.fresh ? target.reg : code_.allocate(type);
  if (!covers(parts, type)) zero(type, {value});
  for (const Part& part : parts) {
    const Place place =
        part.type != nullptr ? Place::in_frame(value, type).part(part.offset, part.type) : Place{};
    if (part.type != nullptr && place.takes_slots()) {
      evaluate_into(part.value, part.type, {place.reg(), true});
    } else {
      assign(place, part.value);
    }
  }
  return value;
}

Register Generator::build_on_heap(const Type* type, std::span<const Part> parts, Target target) {
  const Register mark = code_.top();
  const Type* pointer_type = basic(Kind::UnsafePointer);
  if (!parts.empty() && size_of(type) <= kLargestBuiltInFrame) {
    const Register value = build_in_frame(type, parts, {});
    const Register pointer = destination(mark, target, pointer_type);
    code_.emit(Opcode::NewFrom, pointer, value);
    code_.extra(type);
    return pointer;
  }
  const Register pointer = destination(mark, parts.empty() ? target : Target{}, pointer_type);
  code_.emit(wide(Opcode::New, pointer, type));
  Place object = Place::behind(pointer, type, true);
  object.is_private = true;
  if (const std::optional<Place> image = static_image(type, parts)) {
    copy(object, *image);
    return pointer;
  }
  for (const Part& part : parts) {
    assign(part.type != nullptr ? object.part(part.offset, part.type) : Place{}, part.value);
  }
  return pointer;
}

Register Generator::build_slice(const Type* element, int64_t length, std::span<const Part> parts,
                                Target target) {
  const Register slice = target.anywhere() ? code_.allocate(3 * kWord) : target.reg;
  const Register mark = code_.top();
  move(slice, build_on_heap(unit_.types.array_of(length, element), parts, {slice}), kWord);
  code_.release(mark);
  integer(length, {slice + kLength});
  integer(length, {slice + kCapacity});
  return slice;
}

Register Generator::slice_of(const Type* type, OperandSpan elements, Target target) {
  if (elements.empty()) return zero(type, target);
  std::vector<Part> parts;
  for (const Operand& element : elements) {
    parts.push_back({std::ssize(parts) * size_of(type->element), type->element, element});
  }
  return build_slice(type->element, std::ssize(parts), parts, target);
}

Register Generator::map_literal(ExpressionId id, const Type* type) {
  const auto entries = file()[file().get<syntax::CompositeLiteral>(id).elements];
  const Register map = code_.allocate(kWord);
  code_.emit(Opcode::MakeMap, map, integer(std::ssize(entries)));
  code_.extra(type);
  for (ExpressionId entry : entries) {
    code_.release(map + kWord);
    const auto& [key, value] = file().get<syntax::KeyValue>(entry);
    const Place element{.root = Place::Root::MapElement,
                        .type = type->element,
                        .base = map,
                        .index = evaluate_as(operand(key), type->key),
                        .root_type = type,
                        .source = entry};
    assign(element, operand(value));
  }
  code_.release(map + kWord);
  return map;
}

std::optional<Place> Generator::static_image(const Type* type, std::span<const Part> parts) {
  if (parts.size() < kFewestPartsForImage ||
      size_of(type) > std::ssize(parts) * kLargestImagePerPart || !write_image(parts, nullptr)) {
    return std::nullopt;
  }
  std::byte* image = unit_.data.constant(type->size);
  write_image(parts, image);
  return Place{.root = Place::Root::Global, .type = type, .is_private = true, .address = image};
}

// Fails unless all the parts are constant. With no `image`, only finds that out.
bool Generator::write_image(std::span<const Part> parts, std::byte* image) {
  return std::ranges::all_of(parts, [&](const Part& part) {
    if (part.type == nullptr || is_interface(part.type)) return false;
    std::byte* memory = image != nullptr ? image + part.offset : nullptr;
    if (is_aggregate(part.type)) {
      return pending<syntax::CompositeLiteral>(part.value) != nullptr &&
             write_image(parts_of(part.value.id, part.type), memory);
    }
    const types::ConstantValue* value = constant_of(part.value);
    if (value == nullptr || part.type->kind == Kind::Slice) return is_nil(part.value);
    if (memory != nullptr) encode(*value, part.type, memory);
    return true;
  });
}

}  // namespace minigo::codegen
