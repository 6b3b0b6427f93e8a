#include "runtime/types/type_table.h"

#include <algorithm>
#include <cassert>
#include <utility>

#include "runtime/types/hashing.h"
#include "runtime/types/type_layout.h"
#include "runtime/types/type_spelling.h"
#include "runtime/types/type_store.h"

namespace minigo::runtime {
namespace {

// A map's slots point to larger elements, so that empty slots stay cheap.
constexpr uint64_t kMaxInlineElementSize = 128;

constexpr std::pair<Kind, std::string_view> kBasicTypes[] = {
    {Kind::Bool, "bool"},           {Kind::Int, "int"},
    {Kind::Int8, "int8"},           {Kind::Int16, "int16"},
    {Kind::Int32, "int32"},         {Kind::Int64, "int64"},
    {Kind::Uint, "uint"},           {Kind::Uint8, "uint8"},
    {Kind::Uint16, "uint16"},       {Kind::Uint32, "uint32"},
    {Kind::Uint64, "uint64"},       {Kind::Uintptr, "uintptr"},
    {Kind::Float32, "float32"},     {Kind::Float64, "float64"},
    {Kind::Complex64, "complex64"}, {Kind::Complex128, "complex128"},
    {Kind::String, "string"},       {Kind::UnsafePointer, "unsafe.Pointer"}};

const Type* slot_blocker(const Type& map) {
  if (!map.key->complete()) return map.key;
  return map.element->complete() ? nullptr : map.element;
}

}  // namespace

Type* TypeTable::Store::make_type(Kind kind) {
  Type* type = make<Type>();
  type->id = type_count++;
  type->kind = kind;
  type->underlying = type;
  return type;
}

void TypeTable::Store::set_string(Type& type, std::string_view string) {
  type.string = copy(string);
  type.hash = static_cast<uint32_t>(hash_bytes(string.data(), string.size(), 0));
  abi.begin(type);
}

template <typename Filler>
const Type* TypeTable::Store::intern(Kind kind, const Identity& identity, Filler fill) {
  if (const auto found = types.find(identity.bytes()); found != types.end()) return found->second;
  Type* type = make_type(kind);
  fill(*type);
  set_string(*type, spell(*type));
  types.emplace(copy(identity.bytes()).view(), type);
  lay_out_with_dependents(type);
  return type;
}

// Lays out a type if it can be, and then all that were waiting for it. A map is complete at once,
// as it is only a pointer, but waits for its key and element before it has a slot.
void TypeTable::Store::lay_out_with_dependents(Type* first) {
  for (std::vector<Type*> ready{first}; !ready.empty();) {
    Type& type = *ready.back();
    ready.pop_back();
    if (!type.complete()) {
      if (const Type* blocker = layout_blocker(type)) {
        waiting[blocker].push_back(&type);
        continue;
      }
      lay_out(type);
      abi.finish(type);
      if (auto woken = waiting.extract(&type)) {
        ready.insert(ready.end(), woken.mapped().begin(), woken.mapped().end());
      }
    }
    if (type.kind != Kind::Map) continue;
    if (const Type* blocker = slot_blocker(type)) {
      waiting[blocker].push_back(&type);
    } else {
      add_slot(type);
    }
  }
}

void TypeTable::Store::add_slot(Type& map) {
  if (map.element->size > kMaxInlineElementSize) map.flags |= Type::kIndirectElement;
  const FieldSpec fields[] = {
      {.name = "Key", .type = map.key},
      {.name = "Element", .type = map.indirect_element() ? unsafe_pointer : map.element}};
  // A set's slot is its key alone: an empty last field would be padded.
  map.slot = struct_of(std::span(fields, map.element->size == 0 ? 1 : 2));
  map.key_class = key_class_of(*map.key);
}

const Type* TypeTable::Store::struct_of(std::span<const FieldSpec> fields) {
  Identity identity(Kind::Struct);
  for (const FieldSpec& field : fields) {
    identity.add(field.name, field.package_path, field.type, field.tag, field.embedded);
  }
  return intern(Kind::Struct, identity, [&](Type& type) {
    auto* copies = make<Field>(fields.size());
    type.fields = {copies, std::ssize(fields), std::ssize(fields)};
    for (const FieldSpec& field : fields) {
      *copies++ = {copy(field.name), copy(field.package_path), copy(field.tag), field.type, 0,
                   field.embedded};
    }
  });
}

TypeTable::TypeTable(TypeFunctionCode code) : store_(std::make_unique<Store>(code)) {
  for (const auto& [kind, string] : kBasicTypes) {
    Type* type = store_->make_type(kind);
    store_->set_string(*type, string);
    type->name = String::of(string.substr(string.find('.') + 1));
    if (kind == Kind::UnsafePointer) type->package_path = String::of("unsafe");
    type->flags = Type::kNamed;
    store_->lay_out_with_dependents(type);
    basic_[static_cast<size_t>(kind)] = type;
  }
  store_->unsafe_pointer = basic(Kind::UnsafePointer);
  any_ = interface_of({});
  const Type* const string = basic(Kind::String);
  const Selector error = selector("Error", "", function_of({}, {&string, 1}, false));
  error_ = declare("error", "error", "");
  define(error_, interface_of({&error, 1}));
}

TypeTable::~TypeTable() = default;

const Type* TypeTable::pointer_to(const Type* element) {
  if (const void* known = at_offset(element->pointer_offset))
    return static_cast<const Type*>(known);
  const std::lock_guard lock(store_->mutex);
  const Type* pointer = store_->intern(Kind::Pointer, Identity(Kind::Pointer, element),
                                       [&](Type& type) { type.element = element; });
  element->pointer_offset = pointer->own_offset;
  return pointer;
}

const void* TypeTable::at_offset(abi::Offset offset) const { return store_->abi.at(offset); }

abi::Offset TypeTable::add_offset(const void* pointer) {
  const std::lock_guard lock(store_->mutex);
  return store_->abi.add(pointer);
}

const Type* TypeTable::slice_of(const Type* element) {
  const std::lock_guard lock(store_->mutex);
  return store_->intern(Kind::Slice, Identity(Kind::Slice, element),
                        [&](Type& type) { type.element = element; });
}

const Type* TypeTable::array_of(int64_t length, const Type* element) {
  const Type* slice = slice_of(element);
  const std::lock_guard lock(store_->mutex);
  return store_->intern(Kind::Array, Identity(Kind::Array, length, element), [&](Type& type) {
    type.length = length;
    type.details.array.slice = slice;
    type.element = element;
  });
}

const Type* TypeTable::map_of(const Type* key, const Type* element) {
  const std::lock_guard lock(store_->mutex);
  return store_->intern(Kind::Map, Identity(Kind::Map, key, element), [&](Type& type) {
    type.key = key;
    type.element = element;
  });
}

const Type* TypeTable::channel_of(ChannelDirection direction, const Type* element) {
  const std::lock_guard lock(store_->mutex);
  return store_->intern(Kind::Chan, Identity(Kind::Chan, direction, element), [&](Type& type) {
    type.direction = direction;
    type.element = element;
  });
}

const Type* TypeTable::function_of(std::span<const Type* const> parameters,
                                   std::span<const Type* const> results, bool variadic) {
  Identity identity(Kind::Func, variadic, parameters.size());
  for (const Type* parameter : parameters) identity.add(parameter);
  for (const Type* result : results) identity.add(result);
  const std::lock_guard lock(store_->mutex);
  return store_->intern(Kind::Func, identity, [&](Type& type) {
    type.parameters = store_->copy(parameters);
    type.results = store_->copy(results);
    if (variadic) type.flags |= Type::kVariadic;
  });
}

const Type* TypeTable::struct_of(std::span<const FieldSpec> fields) {
  const std::lock_guard lock(store_->mutex);
  return store_->struct_of(fields);
}

const Type* TypeTable::interface_of(std::span<const Selector> methods) {
  std::vector<Method> sorted;
  for (const Selector method : methods) sorted.push_back(describe(method));
  std::ranges::sort(sorted, method_precedes);
  Identity identity(Kind::Interface);
  for (const Method& method : sorted) identity.add(method.selector);
  const std::lock_guard lock(store_->mutex);
  return store_->intern(Kind::Interface, identity, [&](Type& type) {
    type.interface_methods = store_->copy<Method>(sorted);
    type.verdicts = store_->make<std::atomic<uintptr_t>>(Type::kVerdictCount);
  });
}

const Type* TypeTable::declare(std::string_view string, std::string_view name,
                               std::string_view package_path) {
  const std::lock_guard lock(store_->mutex);
  Type* type = store_->make_type(Kind::Invalid);
  store_->set_string(*type, string);
  type->name = store_->copy(name);
  type->package_path = store_->copy(package_path);
  type->flags = Type::kNamed;
  return type;
}

void TypeTable::define(const Type* declared, const Type* underlying) {
  const std::lock_guard lock(store_->mutex);
  Type& type = const_cast<Type&>(*declared);
  const Type& source = *underlying->underlying;
  assert(type.kind == Kind::Invalid && source.kind != Kind::Invalid);
  type.underlying = &source;
  type.kind = source.kind;
  type.flags |= source.flags & Type::kVariadic;
  type.direction = source.direction;
  type.element = source.element;
  type.key = source.key;
  type.length = source.length;
  type.fields = source.fields;
  type.parameters = source.parameters;
  type.results = source.results;
  type.interface_methods = source.interface_methods;
  type.verdicts = source.verdicts;
  store_->lay_out_with_dependents(&type);
}

}  // namespace minigo::runtime
