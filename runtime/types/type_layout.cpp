#include "runtime/types/type_layout.h"

#include <algorithm>

#include "runtime/types/round_up.h"
#include "runtime/types/size_classes.h"

namespace minigo::runtime {
namespace {

constexpr uint8_t kPlain = Type::kComparable | Type::kPlainMemory;
constexpr uint8_t kLayoutFlags = kPlain | Type::kHasPointers;

struct Layout {
  uint64_t size = 0;
  uint8_t alignment = 1;
  uint8_t flags = 0;
  uint64_t pointer_mask = 0;
};

// The mask of a part that starts at `offset`, as far as the whole's mask reaches.
uint64_t mask_at(const Type& part, uint64_t offset) {
  return offset < Type::kMaskedSize ? part.pointer_mask << (offset / kWordSize) : 0;
}

Layout array_layout(const Type& array) {
  const Type& element = *array.element;
  Layout layout{element.size * static_cast<uint64_t>(array.length), element.alignment,
                static_cast<uint8_t>(element.flags & kLayoutFlags)};
  if (layout.size == 0) layout.flags = element.comparable() ? kPlain : 0;
  if (!element.has_pointers()) return layout;
  for (uint64_t offset = 0; offset < std::min(layout.size, Type::kMaskedSize);
       offset += element.size) {
    layout.pointer_mask |= mask_at(element, offset);
  }
  return layout;
}

// Also sets the fields' offsets.
Layout struct_layout(Type& type) {
  Layout layout{.flags = kPlain};
  uint64_t compared_size = 0;
  for (const Field& field : type.fields) {
    const Type& part = *field.type;
    const uint64_t offset = round_up(layout.size, part.alignment);
    const_cast<Field&>(field).offset = offset;
    layout.size = offset + part.size;
    layout.alignment = std::max(layout.alignment, part.alignment);
    layout.flags =
        (layout.flags & part.flags & kPlain) | ((layout.flags | part.flags) & Type::kHasPointers);
    layout.pointer_mask |= mask_at(part, offset);
    if (field.name.view() != "_") compared_size += part.size;
  }
  // The address of a last, empty field must not point past the struct.
  if (layout.size != 0 && type.fields[type.fields.size() - 1].type->size == 0) ++layout.size;
  layout.size = round_up(layout.size, layout.alignment);
  if (compared_size != layout.size) layout.flags &= ~Type::kPlainMemory;
  return layout;
}

Layout layout_of(Type& type) {
  if (const Type& underlying = *type.underlying; &underlying != &type) {
    return {underlying.size, underlying.alignment,
            static_cast<uint8_t>(underlying.flags & kLayoutFlags), underlying.pointer_mask};
  }
  switch (type.kind) {
    case Kind::Bool:
    case Kind::Int8:
    case Kind::Uint8:
      return {1, 1, kPlain};
    case Kind::Int16:
    case Kind::Uint16:
      return {2, 2, kPlain};
    case Kind::Int32:
    case Kind::Uint32:
      return {4, 4, kPlain};
    case Kind::Float32:
      return {4, 4, Type::kComparable};
    case Kind::Float64:
      return {8, 8, Type::kComparable};
    case Kind::Complex64:
      return {8, 4, Type::kComparable};
    case Kind::Complex128:
      return {16, 8, Type::kComparable};
    case Kind::Chan:
    case Kind::Pointer:
    case Kind::UnsafePointer:
      return {8, 8, kPlain | Type::kHasPointers, 0b1};
    case Kind::Func:
    case Kind::Map:
      return {8, 8, Type::kHasPointers, 0b1};
    case Kind::String:
      return {16, 8, Type::kComparable | Type::kHasPointers, 0b01};
    case Kind::Interface:
      return {16, 8, Type::kComparable | Type::kHasPointers, 0b10};
    case Kind::Slice:
      return {24, 8, Type::kHasPointers, 0b001};
    case Kind::Array:
      return array_layout(type);
    case Kind::Struct:
      return struct_layout(type);
    default:
      return {8, 8, kPlain};
  }
}

}  // namespace

const Type* layout_blocker(const Type& type) {
  if (type.underlying != &type) return type.underlying->complete() ? nullptr : type.underlying;
  if (type.kind == Kind::Array && !type.element->complete()) return type.element;
  for (const Field& field : type.fields) {
    if (!field.type->complete()) return field.type;
  }
  return nullptr;
}

void lay_out(Type& type) {
  const Layout layout = layout_of(type);
  type.size = layout.size;
  type.alignment = layout.alignment;
  type.pointer_mask = layout.pointer_mask;
  type.flags |= layout.flags | Type::kComplete;
  if (type.size == kWordSize && type.has_pointers()) type.flags |= Type::kDirect;
  const bool masked = type.size <= kMaxMaskedShapeSize;
  type.shape = static_cast<uint16_t>(
      shape_of(type.size, masked ? type.pointer_mask : uint64_t{type.has_pointers()}));
}

KeyClass key_class_of(const Type& key) {
  if (key.kind == Kind::String) return KeyClass::String;
  switch (key.plain_memory() ? key.size : 0) {
    case 1:
      return KeyClass::Bits8;
    case 2:
      return KeyClass::Bits16;
    case 4:
      return KeyClass::Bits32;
    case 8:
      return KeyClass::Bits64;
    default:
      return KeyClass::General;
  }
}

}  // namespace minigo::runtime
