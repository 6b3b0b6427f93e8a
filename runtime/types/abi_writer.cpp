#include "runtime/types/abi_writer.h"

#include <algorithm>
#include <string>

namespace minigo::runtime {
namespace {

void append_counted(std::string& bytes, std::string_view text) {
  constexpr size_t kMore = 0x80;
  size_t length = text.size();
  for (; length >= kMore; length /= kMore) bytes += static_cast<char>(length % kMore + kMore);
  bytes += static_cast<char>(length);
  bytes += text;
}

// How far into a value its pointers reach. Go counts both words of an interface.
uint64_t pointer_bytes_of(const Type& type) {
  if (!type.has_pointers()) return 0;
  if (type.kind == Kind::Interface) return type.size;
  if (type.kind == Kind::Array) return type.size - type.element->size + type.element->pointer_bytes;
  uint64_t bytes = kWordSize;
  for (const Field& field : type.fields) {
    if (field.type->has_pointers()) bytes = field.offset + field.type->pointer_bytes;
  }
  return bytes;
}

uint8_t flags_of(const Type& type) {
  // What a pointer leads to may not be defined yet, so any of these may turn out to have methods.
  const bool is_uncommon = type.named() || type.kind == Kind::Pointer || type.kind == Kind::Struct;
  return (is_uncommon ? abi::kUncommon : 0) | (type.named() ? abi::kNamed : 0) |
         (type.plain_memory() ? abi::kRegularMemory : 0) |
         (type.direct() ? abi::kDirectInterface : 0);
}

}  // namespace

abi::Offset AbiWriter::add(const void* pointer) {
  const void** entries = entries_.load(std::memory_order_relaxed);
  if (count_ >= capacity_) {
    const void** grown = allocate<const void*>(2 * count_ + 256);
    std::copy_n(entries, capacity_, grown);
    capacity_ = 2 * count_ + 256;
    entries_.store(entries = grown, std::memory_order_release);
  }
  entries[count_] = pointer;
  return static_cast<abi::Offset>(count_++);
}

abi::Name AbiWriter::encode(std::string_view name, uint8_t flags, std::string_view tag,
                            abi::Offset package_path) {
  flags |= (tag.empty() ? 0 : abi::kHasTag) | (package_path == 0 ? 0 : abi::kHasPackage);
  std::string bytes(1, static_cast<char>(flags));
  append_counted(bytes, name);
  if (!tag.empty()) append_counted(bytes, tag);
  if (package_path != 0) {
    bytes.append(reinterpret_cast<const char*>(&package_path), sizeof package_path);
  }
  char* encoded = allocate<char>(bytes.size());
  std::ranges::copy(bytes, encoded);
  return encoded;
}

void AbiWriter::begin(Type& type) {
  type.own_offset = add(&type);
  type.string_offset = add(encode(type.string.view()));
  type.interface_table = {.type = &type, .hash = type.hash};
  type.equal_function = {code_.equal, &type};
  type.hash_function = {code_.hash, &type};
}

void AbiWriter::finish(Type& type) {
  type.pointer_bytes = pointer_bytes_of(type);
  type.abi_flags = flags_of(type);
  type.field_alignment = type.alignment;
  if (type.comparable()) type.equal = &type.equal_function;
  if (type.underlying == &type) return write_details(type);
  type.details = type.underlying->details;
}

void AbiWriter::write_details(Type& type) {
  abi::Details& details = type.details;
  switch (type.kind) {
    case Kind::Array:
      details.array.element = type.element;
      details.array.length = type.length;
      break;
    case Kind::Chan:
      details.channel = {type.element, static_cast<int64_t>(type.direction)};
      break;
    case Kind::Func:
      details.function = {static_cast<uint16_t>(type.parameters.size()),
                          static_cast<uint16_t>(type.results.size()), type.parameters,
                          type.results};
      if (type.variadic()) details.function.result_count |= abi::kVariadic;
      break;
    case Kind::Interface:
      return write_interface_methods(type);
    case Kind::Map:
      details.map = {type.key, type.element, nullptr, &type.key->hash_function};
      break;
    case Kind::Struct:
      return write_fields(type);
    default:
      details.element = type.element;
  }
}

void AbiWriter::write_fields(Type& type) {
  auto* next = allocate<abi::StructField>(type.fields.size());
  auto& structure = type.details.structure;
  structure = {nullptr, {next, type.fields.length, type.fields.length}};
  for (const Field& field : type.fields) {
    const bool is_exported = field.package_path.length == 0;
    const uint8_t flags =
        (is_exported ? abi::kExported : 0) | (field.embedded ? abi::kEmbedded : 0);
    *next++ = {encode(field.name.view(), flags, field.tag.view()), field.type, field.offset};
    if (!is_exported && structure.package_path == nullptr) {
      structure.package_path = encode(field.package_path.view());
    }
  }
}

void AbiWriter::write_interface_methods(Type& type) {
  const List<Method> methods = type.interface_methods;
  auto* next = allocate<abi::InterfaceMethod>(methods.size());
  type.details.interface = {nullptr, {next, methods.length, methods.length}};
  for (const Method& method : methods) *next++ = {method.name_offset, method.signature->own_offset};
}

abi::Offset AbiWriter::method_name(const Method& method) {
  if (method.package_path.length == 0) return add(encode(method.name.view(), abi::kExported));
  return add(encode(method.name.view(), 0, {}, add(encode(method.package_path.view()))));
}

const abi::Uncommon* AbiWriter::uncommon(const Type& type, List<Method> methods) {
  static_assert(sizeof(abi::Uncommon) == sizeof(abi::Method));
  auto* header = allocate<abi::Uncommon>(1 + methods.size());
  *header = {type.package_path.length == 0 ? 0 : add(encode(type.package_path.view())),
             static_cast<uint16_t>(methods.size()), 0, sizeof(abi::Uncommon), 0};
  auto* next = reinterpret_cast<abi::Method*>(header + 1);
  for (const Method& method : methods) {
    if (method.package_path.length == 0) ++header->exported_count;
    *next++ = {method.name_offset, method.signature->own_offset,
               method_offset(method.selector, Receiver::InterfaceWord),
               method_offset(method.selector, Receiver::Value)};
  }
  return header;
}

}  // namespace minigo::runtime
