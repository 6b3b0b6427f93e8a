// The natives of runtime and runtime/debug that deal with the heap.
#include <fmt/core.h>
#include <malloc.h>

#include <algorithm>
#include <climits>

#include "runtime/sched/goroutine.h"
#include "vm/machine/machine.h"
#include "vm/native/native.h"

namespace minigo::stdlib {
namespace {

using runtime::Interface;
using runtime::Kind;
using runtime::Type;
using vm::NativeCall;

struct HeapCounters {
  uint64_t allocated, total_allocated, allocations, frees;
  uint64_t mapped, in_use, released, next_collection;
  uint64_t collections, forced_collections, total_pause;
  uint64_t stacks;
  double collector_share;
};

void read_heap(NativeCall& call, HeapCounters* counters, uint64_t* pauses, uint64_t* pause_ends) {
  runtime::Scheduler& scheduler = call.scheduler();
  scheduler.heap().finish_sweeping();
  scheduler.world().stop(call.m());
  for (int id = 0; id < scheduler.procs(); ++id) scheduler.p(id).cache.flush();
  const runtime::HeapStatistics heap = scheduler.heap().statistics();
  uint64_t stacks = 0;
  for (runtime::G* g : scheduler.gs().live()) stacks += vm::goroutine_of(*g).stack_size();
  const runtime::CollectionLog& log = scheduler.collector().log();
  const runtime::CollectionLog::Totals totals = log.totals();
  const std::deque<runtime::CollectionRecord> recent = log.recent();
  scheduler.world().start(call.m());

  const bool takes_time = !scheduler.host().is_repeatable();  // A seeded run's clock stands still.
  for (const runtime::CollectionRecord& record : recent) {
    const uint64_t place = (record.number - 1) % runtime::CollectionLog::kCapacity;
    pauses[place] = takes_time ? record.pauses() : 0;
    pause_ends[place] = record.unix_end;
  }
  const auto all_time = static_cast<double>((scheduler.clock().now() - scheduler.start_time() + 1) *
                                            scheduler.procs());
  *counters = {heap.allocated_bytes,
               heap.total_allocated_bytes,
               heap.allocations,
               heap.frees,
               heap.mapped_bytes,
               heap.in_use_bytes,
               heap.released_bytes,
               heap.next_collection_bytes,
               heap.collections,
               totals.forced,
               takes_time ? static_cast<uint64_t>(totals.pauses) : 0,
               stacks,
               takes_time ? static_cast<double>(totals.processor_time) / all_time : 0};
}

[[noreturn]] void reject_finalizer(const std::string& reason) {
  NativeCall::fatal("runtime.SetFinalizer: " + reason);
}

bool accepts(NativeCall& call, const Type* parameter, const Type* object) {
  if (parameter->kind == Kind::Interface) return call.types().implements(object, parameter);
  const bool one_is_unnamed = !parameter->named() || !object->named();
  return parameter == object || (one_is_unnamed && parameter->underlying == object->underlying);
}

void check_finalizer(NativeCall& call, const Type* object, const Type* function) {
  if (function->kind != Kind::Func) {
    reject_finalizer(fmt::format("second argument is {}, not a function", function->string.view()));
  }
  const bool variadic = function->variadic();
  if (variadic || function->parameters.size() != 1 ||
      !accepts(call, function->parameters[0], object)) {
    reject_finalizer(fmt::format("cannot pass {} to finalizer {}{}", object->string.view(),
                                 function->string.view(), variadic ? " because dotdotdot" : ""));
  }
}

void set_finalizer(NativeCall& call, Interface object, Interface function) {
  if (object.type == nullptr) reject_finalizer("first argument is nil");
  if (object.type->kind != Kind::Pointer) {
    reject_finalizer(fmt::format("first argument is {}, not pointer", object.type->string.view()));
  }
  const auto* pointer = reinterpret_cast<const void*>(object.word);
  if (pointer == nullptr) reject_finalizer("pointer not in allocated block");

  runtime::Heap& heap = call.machine().heap();
  const void* start = heap.object_start(pointer);
  if (start == nullptr) return;  // A global, or of size zero: it never dies.
  if (start != pointer) reject_finalizer("pointer not at beginning of allocated block");
  if (function.type == nullptr) return heap.clear_finalizer(pointer);
  check_finalizer(call, object.type, function.type);
  if (!heap.set_finalizer(pointer, {function, object})) reject_finalizer("finalizer already set");
}

std::tuple<uint64_t, uint64_t, uint64_t, Interface> next_finalizer(NativeCall& call) {
  const std::optional<runtime::Finalizer> due = call.machine().finalizers().take_next();
  if (!due) return {};
  // The queue may have been the only way to them.
  for (const Interface& value : {due->function, due->argument}) {
    call.barrier().keep(reinterpret_cast<const void*>(value.word));
  }
  if (const Type* parameter = due->function.type->parameters[0];
      parameter->kind == Kind::Interface) {
    const Type* first = first_word(due->argument.type, first_word_offset(parameter));
    return {0, 0, due->function.word, {first, due->argument.word}};
  }
  return {due->function.word, due->argument.word, 0, {}};
}

}  // namespace

void bind_runtime_memory(vm::NativePackage& package) {
  package.bind("GC", [](NativeCall& call) { return call.scheduler().collector().force(call.g()); });
  package.bind("pauseBetweenLeakChecks", [](NativeCall& call) {
    return call.machine().leak_monitor().pause_between_checks(vm::goroutine_of(call.g()));
  });
  package.bind("checkForLeaks", [](NativeCall& call) {
    return call.machine().leak_monitor().check(vm::goroutine_of(call.g()));
  });
  package.bind<&read_heap>("readHeap");
  package.bind<&set_finalizer>("SetFinalizer");
  package.bind<&next_finalizer>("nextFinalizer");
  package.bind("hasPendingFinalizers",
               [](NativeCall& call) { return call.machine().finalizers().is_busy(); });
  package.bind("addCleanup", [](NativeCall& call, const void* pointer, Interface cleanup) {
    const void* object = call.machine().heap().object_start(pointer);
    return object == nullptr ? 0 : call.machine().heap().add_cleanup(object, {cleanup, {}});
  });
  package.bind("removeCleanup", [](NativeCall& call, uint64_t handle) {
    if (handle != 0) call.machine().heap().remove_cleanup(handle);
  });
}

void bind_weak(vm::NativePackage& package) {
  package.bind("runtime_registerWeakPointer", [](NativeCall& call, const void* pointer) {
    const void** cell =
        call.machine().heap().weak_cell(pointer, call.make_slice<const void*>(1).data);
    call.barrier().keep(cell);
    return cell;
  });
  package.bind("runtime_makeStrongFromWeak", [](NativeCall& call, const void** cell) {
    const void* pointer = call.machine().heap().read_weak_cell(cell);
    call.barrier().keep(pointer);
    return pointer;
  });
}

void bind_runtime_debug_memory(vm::NativePackage& package) {
  package.bind("setGCPercent", [](NativeCall& call, int64_t percent) {
    const auto clamped = static_cast<int>(std::clamp<int64_t>(percent, -1, INT_MAX));
    return call.machine().heap().set_gc_percent(clamped);
  });
  package.bind("setMemoryLimit", [](NativeCall& call, int64_t bytes) {
    return call.machine().heap().set_soft_limit(bytes);
  });
  package.bind("releaseFreeMemory", [](NativeCall& call) {
    call.machine().heap().release_free_memory();
    malloc_trim(0);  // Stacks come from there.
  });
}

}  // namespace minigo::stdlib
