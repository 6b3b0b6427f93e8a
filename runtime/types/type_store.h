// The storage behind a TypeTable.
#pragma once

#include <algorithm>
#include <cstddef>
#include <memory>
#include <memory_resource>
#include <mutex>
#include <span>
#include <string>
#include <string_view>
#include <unordered_map>
#include <vector>

#include "runtime/types/type_table.h"

namespace minigo::runtime {

// The parts that make a type or selector what it is, as bytes.
class Identity {
 public:
  template <typename... Parts>
  explicit Identity(const Parts&... parts) {
    add(parts...);
  }
  template <typename... Parts>
  void add(const Parts&... parts) {
    (add_part(parts), ...);
  }
  std::string_view bytes() const { return bytes_; }

 private:
  template <typename Scalar>
  void add_part(Scalar part) {
    bytes_.append(reinterpret_cast<const char*>(&part), sizeof part);
  }
  void add_part(std::string_view text) {
    add_part(text.size());
    bytes_ += text;
  }

  std::string bytes_;
};

struct TypeTable::Store {
  explicit Store(TypeFunctionCode code) : abi(arena, code) {}

  template <typename T>
  T* make(size_t count = 1) {
    T* items = static_cast<T*>(arena.allocate(std::max<size_t>(count * sizeof(T), 1), alignof(T)));
    std::uninitialized_value_construct_n(items, count);
    return items;
  }
  template <typename T>
  List<T> copy(std::span<const T> items) {
    T* copies = make<T>(items.size());
    std::uninitialized_copy(items.begin(), items.end(), copies);
    return {copies, std::ssize(items), std::ssize(items)};
  }
  String copy(std::string_view text) { return {copy<char>(text).data, std::ssize(text)}; }

  // The type with this identity. If it is new, `fill` gives it its parts.
  template <typename Filler>
  const Type* intern(Kind kind, const Identity& identity, Filler fill);
  Type* make_type(Kind kind);
  void set_string(Type& type, std::string_view string);
  const Type* struct_of(std::span<const FieldSpec> fields);
  void lay_out_with_dependents(Type* first);
  void add_slot(Type& map);

  std::mutex mutex;  // Guards every field below, and the making of types.
  std::pmr::monotonic_buffer_resource arena;
  AbiWriter abi;
  std::pmr::unordered_map<std::string_view, const Type*> types{&arena};
  std::pmr::unordered_map<std::string_view, Selector> selectors{&arena};
  std::vector<const Method*> methods{nullptr};                  // By selector.
  std::unordered_map<const Type*, std::vector<Type*>> waiting;  // For a type's layout.
  std::vector<const Type*> types_with_method_tables;
  const Type* unsafe_pointer = nullptr;
  uint32_t type_count = 0;
};

// The order of every list of methods.
bool method_precedes(const Method& left, const Method& right);

}  // namespace minigo::runtime
