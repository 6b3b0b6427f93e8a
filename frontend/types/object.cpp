#include "frontend/types/object.h"

#include <bit>
#include <functional>
#include <utility>

#include "base/text/runes.h"
#include "frontend/types/context.h"
#include "frontend/types/substitute.h"

namespace minigo::types {
namespace {

constexpr size_t kLargestUnindexedScope = 8;

// The signature of a method of an instance, or null while its origin's is unknown.
const Signature* instantiated_signature(const Function& method) {
  const Signature* generic = method.origin->signature();
  if (generic == nullptr) return nullptr;
  Context& context = *method.context;
  auto* signature = context.make<Signature>(
      *substitute(context, generic, receiver_type_map(&method))->as<Signature>());
  signature->receiver_type_parameters.clear();
  return signature;
}

}  // namespace

bool is_exported(std::string_view name) { return base::is_upper(base::first_rune(name).rune); }

std::string Package::symbol_prefix() const {
  std::string prefix(path);
  for (size_t dot; (dot = prefix.find('.', prefix.rfind('/') + 1)) != prefix.npos;) {
    prefix.replace(dot, 1, "%2e");
  }
  return prefix;
}

bool Object::is_package_level() const { return package != nullptr && scope == package->scope; }

const Type* Object::resolve() const {
  auto& self = const_cast<Object&>(*this);  // Resolving only fills in what was already implied.
  if (const auto* method = as<Function>(); method != nullptr && method->origin != nullptr) {
    self.type = instantiated_signature(*method);
  } else if (context->resolver() != nullptr) {
    context->resolver()->resolve(self);
  }
  return type != nullptr ? type : invalid_type();
}

// Returns the number of objects if none has the name.
size_t Scope::index_of(std::string_view name) const {
  if (table_.empty()) {
    size_t index = 0;
    while (index < objects_.size() && objects_[index]->name != name) ++index;
    return index;
  }
  for (size_t slot = std::hash<std::string_view>()(name);; ++slot) {
    const uint32_t entry = table_[slot & (table_.size() - 1)];
    if (entry == 0) return objects_.size();
    if (objects_[entry - 1]->name == name) return entry - 1;
  }
}

void Scope::add_to_table(size_t index) {
  const size_t mask = table_.size() - 1;
  size_t slot = std::hash<std::string_view>()(objects_[index]->name);
  while (table_[slot & mask] != 0) ++slot;
  table_[slot & mask] = static_cast<uint32_t>(index + 1);
}

void Scope::rebuild_table() {
  table_.clear();
  if (objects_.size() <= kLargestUnindexedScope) return;
  table_.resize(std::bit_ceil(4 * objects_.size()));
  for (size_t index = 0; index < objects_.size(); ++index) add_to_table(index);
}

Object* Scope::find(std::string_view name) const {
  const size_t index = index_of(name);
  return index < objects_.size() ? objects_[index] : nullptr;
}

Object* Scope::lookup(std::string_view name) const {
  for (const Scope* scope = this; scope != nullptr; scope = scope->parent_) {
    if (Object* object = scope->find(name)) return object;
  }
  return nullptr;
}

Object* Scope::insert(Object* object) {
  if (Object* holder = find(object->name)) return holder;
  if (object->scope == nullptr) object->scope = this;
  objects_.push_back(object);
  if (2 * objects_.size() > table_.size()) {
    rebuild_table();
  } else {
    add_to_table(objects_.size() - 1);
  }
  return nullptr;
}

Object* Scope::replace(Object* object) {
  if (insert(object) == nullptr) return nullptr;
  if (object->scope == nullptr) object->scope = this;
  return std::exchange(objects_[index_of(object->name)], object);
}

void Scope::remove(std::string_view name) {
  std::erase(objects_, find(name));
  rebuild_table();
}

}  // namespace minigo::types
