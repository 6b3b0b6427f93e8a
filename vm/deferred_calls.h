// Each frame keeps its deferred calls in a list on the heap, newest first.
#pragma once

#include <cstddef>
#include <span>

#include "runtime/memory/values.h"
#include "vm/goroutine.h"

namespace minigo::vm {

// The arguments follow it.
struct DeferredCall {
  DeferredCall* next;
  const runtime::Closure* function;
  size_t argument_bytes;

  std::byte* arguments() { return reinterpret_cast<std::byte*>(this + 1); }
};

// The head of a list: the register itself, or what it points to if the list is `shared`.
inline DeferredCall*& deferred_list(std::byte* list_register, bool shared) {
  if (shared) return **reinterpret_cast<DeferredCall***>(list_register);
  return *reinterpret_cast<DeferredCall**>(list_register);
}

void defer_call(Goroutine& g, DeferredCall*& list, const runtime::Closure* function,
                std::span<const std::byte> arguments);

// Takes the first call off `list`, which is not empty, and makes it as push_call does.
void call_deferred(Goroutine& g, DeferredCall*& list, size_t distance,
                   const Instruction* return_address, bool repeats);

}  // namespace minigo::vm
