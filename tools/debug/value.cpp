#include "tools/debug/value.h"

#include "runtime/chan/channel.h"
#include "runtime/maps/map.h"

namespace minigo::tools::debug {
namespace {

Value stored_in(const Type* type, const std::shared_ptr<std::string>& storage) {
  return {.type = type,
          .memory = reinterpret_cast<const std::byte*>(storage->data()),
          .storage = storage};
}

}  // namespace

Value Value::copy_of(const Type* type, const void* bytes) {
  return stored_in(type,
                   std::make_shared<std::string>(static_cast<const char*>(bytes), type->size));
}

Value Value::of_string(const Type* type, std::string_view text) {
  const auto storage = std::make_shared<std::string>(sizeof(runtime::String), '\0');
  storage->append(text);
  const auto header =
      runtime::String::of(std::string_view(*storage).substr(sizeof(runtime::String)));
  std::memcpy(storage->data(), &header, sizeof header);
  return stored_in(type, storage);
}

std::string Value::type_name() const {
  if (type != nullptr) return std::string(type->string.view());
  constexpr const char* kKinds[] = {"nil", "bool", "string", "int", "float", "complex"};
  return std::string("untyped ") + kKinds[static_cast<int>(constant.kind())];
}

uint64_t Value::bits() const {
  return is_signed(type) ? static_cast<uint64_t>(read_signed_value(type, memory))
                         : read_small_value(type, memory);
}

double Value::real() const { return is(Kind::Float32) ? read<float>() : read<double>(); }

Value Value::part(const Type* part_type, uint64_t offset) const {
  Value inner = *this;
  inner.type = part_type;
  inner.memory += offset;
  inner.entry = nullptr;
  return inner;
}

int64_t Value::length() const {
  switch (type->kind) {
    case Kind::Array:
      return type->length;
    case Kind::Map:
      return map_length(read<const runtime::Map*>());
    case Kind::Chan:
      return channel_length(read<const runtime::Channel*>());
    default:
      return read<runtime::String>().length;
  }
}

Value Value::element(int64_t index) const {
  const uint64_t offset = static_cast<uint64_t>(index) * type->element->size;
  if (is(Kind::Array)) return part(type->element, offset);
  return at(type->element, read<const std::byte*>() + offset);
}

Value Value::target() const {
  if (is(Kind::Pointer)) return at(type->element, read<const void*>());
  const runtime::Interface held = runtime::as_empty_interface(memory);
  if (held.type->direct()) return copy_of(held.type, &held.word);
  return {held.type, reinterpret_cast<const std::byte*>(held.word)};
}

}  // namespace minigo::tools::debug
