#include "vm/deferred_calls.h"

#include <algorithm>

#include "runtime/sched/p.h"
#include "vm/copying.h"
#include "vm/failure.h"
#include "vm/frames.h"

namespace minigo::vm {
namespace {

// Records with room for this many bytes of arguments are reused, so a function that defers an
// unlock allocates nothing. A collection empties the spare lists.
constexpr size_t kReusableArgumentBytes = 24;

DeferredCall* new_record(Goroutine& g, size_t argument_bytes) {
  DeferredCall* spare = g.spare_deferred;
  if (spare != nullptr && argument_bytes <= kReusableArgumentBytes) {
    g.spare_deferred = spare->next;
    return spare;
  }
  const size_t size = sizeof(DeferredCall) + std::max(argument_bytes, kReusableArgumentBytes);
  return static_cast<DeferredCall*>(allocated(g.m->p->cache.allocate_conservative(size)));
}

}  // namespace

void defer_call(Goroutine& g, DeferredCall*& list, const runtime::Closure* function,
                std::span<const std::byte> arguments) {
  DeferredCall* call = new_record(g, arguments.size());
  *call = {list, function, arguments.size()};
  copy_bytes(call->arguments(), arguments.data(), arguments.size());
  list = call;
}

void call_deferred(Goroutine& g, DeferredCall*& list, size_t distance,
                   const Instruction* return_address, bool repeats) {
  DeferredCall* call = list;
  list = call->next;
  push_call(g, distance, call->function, {call->arguments(), call->argument_bytes}, return_address,
            repeats);
  if (call->argument_bytes > kReusableArgumentBytes) return;
  zero_bytes(call->arguments(), call->argument_bytes);
  call->next = g.spare_deferred;
  g.spare_deferred = call;
}

}  // namespace minigo::vm
