#include <atomic>
#include <cstdint>
#include <string>

#include "vm/native/native.h"

namespace minigo::stdlib {
namespace {

// Binds the functions whose names end in `type`. A pointer is a uint64_t here: the collector has no
// write barrier, so storing one is like storing any word.
template <typename T>
void bind_operations(vm::NativePackage& atomic, const std::string& type) {
  using Word = std::atomic<T>;
  const auto bind = [&](const std::string& name, auto operation) {
    atomic.bind(name + type, operation);
  };
  bind("Load", [](Word& word) { return word.load(); });
  bind("Store", [](Word& word, T value) { word.store(value); });
  bind("Swap", [](Word& word, T value) { return word.exchange(value); });
  bind("CompareAndSwap",
       [](Word& word, T old, T value) { return word.compare_exchange_strong(old, value); });
  bind("Add", [](Word& word, T delta) { return word += delta; });
  bind("And", [](Word& word, T mask) { return word.fetch_and(mask); });
  bind("Or", [](Word& word, T mask) { return word.fetch_or(mask); });
}

}  // namespace

void bind_atomic(vm::NativePackage& atomic) {
  bind_operations<int32_t>(atomic, "Int32");
  bind_operations<uint32_t>(atomic, "Uint32");
  for (const char* type : {"Int64", "Uint64", "Uintptr", "Pointer"}) {
    bind_operations<uint64_t>(atomic, type);
  }
}

// Package sync reaches these two by name, for what the race detector is not to see.
void bind_runtime_atomic(vm::NativePackage& atomic) {
  using Word = std::atomic<uintptr_t>;
  atomic.bind("LoadAcquintptr", [](Word& word) { return word.load(std::memory_order_acquire); });
  atomic.bind("StoreReluintptr",
              [](Word& word, uintptr_t value) { word.store(value, std::memory_order_release); });
}

}  // namespace minigo::stdlib
