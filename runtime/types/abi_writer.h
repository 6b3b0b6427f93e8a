// Writes the half of each descriptor that Go code reads: see abi.h. The TypeTable's lock guards it.
#pragma once

#include <atomic>
#include <memory_resource>
#include <string_view>

#include "runtime/types/type.h"

namespace minigo::runtime {

// The code of every descriptor's `equal` and `hasher`.
struct TypeFunctionCode {
  const void* equal = nullptr;  // func(a, b unsafe.Pointer) bool
  const void* hash = nullptr;   // func(value unsafe.Pointer, seed uintptr) uintptr
};

class AbiWriter {
 public:
  AbiWriter(std::pmr::memory_resource& arena, TypeFunctionCode code) : arena_(arena), code_(code) {}

  // For a new type, once it has its string.
  void begin(Type& type);
  // For a type that has just been laid out.
  void finish(Type& type);
  abi::Offset method_name(const Method& method);
  const abi::Uncommon* uncommon(const Type& type, List<Method> methods);

  abi::Offset add(const void* pointer);
  // Needs no lock.
  const void* at(abi::Offset offset) const {
    return offset == 0 ? nullptr : entries_.load(std::memory_order_acquire)[offset];
  }

 private:
  template <typename T>
  T* allocate(size_t count) {
    return static_cast<T*>(arena_.allocate(count * sizeof(T) + 1, alignof(T)));
  }
  abi::Name encode(std::string_view name, uint8_t flags = 0, std::string_view tag = {},
                   abi::Offset package_path = 0);
  void write_details(Type& type);
  void write_fields(Type& type);
  void write_interface_methods(Type& type);

  std::pmr::memory_resource& arena_;
  const TypeFunctionCode code_;
  // An array that is outgrown stays in the arena, since a reader may still be using it.
  std::atomic<const void**> entries_ = nullptr;
  size_t count_ = 1, capacity_ = 0;
};

}  // namespace minigo::runtime
