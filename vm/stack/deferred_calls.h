// Each frame keeps its deferred calls in a list on the heap, newest first.
#pragma once

#include <cstddef>
#include <span>

#include "runtime/types/values.h"
#include "vm/stack/copying.h"
#include "vm/stack/frames.h"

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

// Records with room for this many bytes of arguments are reused, so a function that defers an
// unlock allocates nothing. A collection empties the spare lists.
inline constexpr size_t kReusableArgumentBytes = 24;

DeferredCall* allocate_deferred_call(Goroutine& g, size_t argument_bytes);

[[gnu::always_inline]] inline void defer_call(Goroutine& g, DeferredCall*& list,
                                              const runtime::Closure* function,
                                              std::span<const std::byte> arguments) {
  DeferredCall* call = g.spare_deferred;
  if (call != nullptr && arguments.size() <= kReusableArgumentBytes) {
    g.spare_deferred = call->next;
  } else {
    call = allocate_deferred_call(g, arguments.size());
  }
  *call = {list, function, arguments.size()};
  copy_bytes(call->arguments(), arguments.data(), arguments.size());
  list = call;
}

// Takes the first call off `list`, which is not empty, and makes it as push_call does.
[[gnu::always_inline]] inline void call_deferred(Goroutine& g, DeferredCall*& list, size_t distance,
                                                 const Instruction* return_address, bool repeats) {
  DeferredCall* call = list;
  list = call->next;
  push_call(g, distance, call->function, {call->arguments(), call->argument_bytes}, return_address,
            repeats);
  if (call->argument_bytes > kReusableArgumentBytes) return;
  std::memset(call->arguments(), 0, kReusableArgumentBytes);
  call->next = g.spare_deferred;
  g.spare_deferred = call;
}

}  // namespace minigo::vm
