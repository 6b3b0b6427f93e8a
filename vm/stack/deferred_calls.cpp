#include "vm/stack/deferred_calls.h"

#include <algorithm>

#include "runtime/sched/p.h"
#include "vm/stack/failure.h"

namespace minigo::vm {

DeferredCall* allocate_deferred_call(Goroutine& g, size_t argument_bytes) {
  const size_t size = sizeof(DeferredCall) + std::max(argument_bytes, kReusableArgumentBytes);
  return static_cast<DeferredCall*>(allocated(g.m->p->cache.allocate_conservative(size)));
}

}  // namespace minigo::vm
