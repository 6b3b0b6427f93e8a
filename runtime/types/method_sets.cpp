// The part of TypeTable that knows about selectors, method tables and implementing an interface.
#include <algorithm>
#include <bit>
#include <tuple>

#include "runtime/types/type_store.h"
#include "runtime/types/type_table.h"

namespace minigo::runtime {
namespace {

uint64_t number_of(Selector selector) { return static_cast<uint32_t>(selector); }

// The smallest mask under which no two of the selectors collide.
uint64_t separating_mask(const std::vector<Method>& methods) {
  for (uint64_t size = std::bit_ceil(methods.size());; size *= 2) {
    std::vector<bool> taken(size);
    const bool collides = std::ranges::any_of(methods, [&](const Method& method) {
      const uint64_t index = number_of(method.selector) & (size - 1);
      const bool was_taken = taken[index];
      taken[index] = true;
      return was_taken;
    });
    if (!collides) return size - 1;
  }
}

bool may_have_methods(const Type* type) {
  if (type->kind == Kind::Pointer && !type->named()) type = type->element;
  if (type->kind == Kind::Interface || type->kind == Kind::Pointer) return false;
  return type->kind == Kind::Struct || type->underlying != type;
}

}  // namespace

bool method_precedes(const Method& left, const Method& right) {
  const auto rank = [](const Method& method) {
    return std::tuple(method.package_path.length != 0, method.name.view(),
                      method.package_path.view());
  };
  return rank(left) < rank(right);
}

Selector TypeTable::selector(std::string_view name, std::string_view package_path,
                             const Type* signature) {
  const Identity identity(name, package_path, signature);
  const std::lock_guard lock(store_->mutex);
  const auto found = store_->selectors.find(identity.bytes());
  if (found != store_->selectors.end()) return found->second;
  const auto selector = static_cast<Selector>(store_->methods.size());
  auto* method = store_->make<Method>();
  *method = {store_->copy(name), store_->copy(package_path), signature, nullptr, selector};
  method->name_offset = store_->abi.method_name(*method);
  store_->methods.push_back(method);
  store_->selectors.emplace(store_->copy(identity.bytes()).view(), selector);
  return selector;
}

const Method& TypeTable::describe(Selector selector) const {
  const std::lock_guard lock(store_->mutex);
  return *store_->methods[number_of(selector)];
}

const MethodTable& TypeTable::method_table(const Type* type) {
  if (const MethodTable* table = type->method_table.load(std::memory_order_acquire)) return *table;
  std::vector<Method> methods;
  if (method_source_ != nullptr && may_have_methods(type)) {
    for (const MethodCode& method : method_source_->methods_of(type)) {
      methods.push_back(describe(method.selector));
      methods.back().code = method.code;
    }
  }
  std::ranges::sort(methods, method_precedes);
  const auto same = [](const Method& a, const Method& b) { return a.selector == b.selector; };
  methods.erase(std::unique(methods.begin(), methods.end(), same), methods.end());
  const uint64_t mask = separating_mask(methods);

  const std::lock_guard lock(store_->mutex);
  if (const MethodTable* table = type->method_table.load(std::memory_order_acquire)) return *table;
  auto* entries = store_->make<MethodTable::Entry>(mask + 1);
  for (const Method& method : methods) {
    entries[number_of(method.selector) & mask] = {method.selector, method.code};
  }
  auto* table = store_->make<MethodTable>();
  *table = {mask, entries, store_->copy<Method>(methods)};
  table->uncommon = store_->abi.uncommon(*type, table->sorted);
  type->method_table.store(table, std::memory_order_release);
  store_->types_with_method_tables.push_back(type);
  return *table;
}

void TypeTable::forget_methods() {
  const std::lock_guard lock(store_->mutex);
  for (const Type* type : store_->types_with_method_tables) type->method_table = nullptr;
  store_->types_with_method_tables.clear();
  for (const auto& [identity, type] : store_->types) {
    if (type->verdicts != nullptr) std::fill_n(type->verdicts, Type::kVerdictCount, 0);
  }
}

List<Method> TypeTable::methods(const Type* type) {
  return type->kind == Kind::Interface ? type->interface_methods : method_table(type).sorted;
}

const void* TypeTable::load_method_code(const Type* type, Selector selector) {
  method_table(type);
  return type->method_code(selector);
}

const void* TypeTable::code_at_offset(const Type* type, abi::Offset method) {
  const auto selector = static_cast<Selector>(method / 2);
  const bool takes_word =
      type->direct() || method == method_offset(selector, Receiver::InterfaceWord);
  return takes_word ? method_code(type, selector)
                    : method_source_->method_expression(type, selector);
}

const Method* TypeTable::missing_method(const Type* type, const Type* interface) {
  for (const Method& wanted : interface->interface_methods) {
    const List<Method> held = methods(type);
    if (std::ranges::find(held, wanted.selector, &Method::selector) == held.end()) return &wanted;
  }
  return nullptr;
}

bool TypeTable::decide_implements(const Type* type, const Type* interface) {
  const bool verdict = missing_method(type, interface) == nullptr;
  interface->verdicts[type->id % Type::kVerdictCount].store(
      reinterpret_cast<uintptr_t>(type) + (verdict ? 1 : 0), std::memory_order_relaxed);
  return verdict;
}

}  // namespace minigo::runtime
