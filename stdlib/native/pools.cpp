// What sync.Pool needs of the runtime: pinning a goroutine to its P, and a hook in the collector.
#include <utility>

#include "vm/machine/machine.h"
#include "vm/native/native.h"
#include "vm/stack/call_stack.h"

namespace minigo::stdlib {
namespace {

using vm::NativeCall;

// The start of a sync.Pool: a cache for each P, and those from before the last collection.
struct Pool {
  struct Caches {
    void* array = nullptr;
    uintptr_t count = 0;
  } current, previous;
};
using Pools = vm::Slice<Pool*>;

// What nobody has taken out of a pool in two collections becomes garbage.
void age_pools(Pools& used, Pools& used_before) {
  for (Pool* pool : std::exchange(used_before, used)) pool->previous = {};
  for (Pool* pool : std::exchange(used, {})) pool->previous = std::exchange(pool->current, {});
}

bool called_by_library(NativeCall& call) {
  int depth = 0;
  bool is_library = false;
  vm::visit_calls(call.machine().program(), vm::goroutine_of(call.g()), [&](const vm::Call& each) {
    is_library = each.function->is_library;
    return ++depth < 2;
  });
  return is_library;
}

template <void (vm::RaceObserver::*kSynchronize)(const runtime::G&, const void*)>
void synchronize_on(NativeCall& call, runtime::Interface value) {
  (call.machine().races().*kSynchronize)(call.g(), reinterpret_cast<void*>(value.word));
}

int64_t pin(NativeCall& call) {
  ++call.g().pins;
  return call.m().p->id;
}

void unpin(NativeCall& call) { --call.g().pins; }

}  // namespace

void bind_pinning(vm::NativePackage& package) {
  for (const char* name : {"procPin", "runtime_procPin"}) package.bind<&pin>(name);
  for (const char* name : {"procUnpin", "runtime_procUnpin"}) package.bind<&unpin>(name);
}

void bind_pools(vm::NativePackage& sync) {
  sync.bind("agePoolsOnCollection", [](NativeCall& call, Pools* used, Pools* used_before) {
    call.machine().on_collection_start([=] { age_pools(*used, *used_before); });
  });
  sync.bind<&called_by_library>("calledByLibrary");
  sync.bind<&synchronize_on<&vm::RaceObserver::release>>("handOver");
  sync.bind<&synchronize_on<&vm::RaceObserver::acquire>>("takeOver");
}

}  // namespace minigo::stdlib
