#include "vm/machine/machine.h"

#include <fmt/core.h>
#include <unistd.h>

#include "runtime/gc/collection.h"
#include "runtime/types/hashing.h"
#include "vm/machine/signals.h"
#include "vm/stack/failure.h"

namespace minigo::vm {

Machine::Machine(bytecode::Program& program, Engine engine, MachineOptions options)
    : ExecutionContext(program), engine_(engine), options_(std::move(options)) {}

int Machine::run() {
  if (options_.owns_process) handle_signals(*this);
  try {
    supervisor().on_start(*this);
  } catch (const Failure& failure) {
    errors_.write(failure.text + "\n");
    return Ending::kCompileFailureCode;
  }
  runtime::restart_nan_numbers();
  options_.debugger->on_start(*this);
  scheduler_.run();
  while (options_.owns_process) pause();  // The thread that shut the scheduler down will exit.
  return ending_.exit_code();
}

runtime::G* Machine::new_g() {
  std::unique_lock lock(goroutine_memory_mutex_);
  void* memory = goroutine_memory_.allocate(sizeof(Goroutine), alignof(Goroutine));
  lock.unlock();
  return new (memory) Goroutine;
}

void Machine::delete_g(runtime::G* g) { std::destroy_at(static_cast<Goroutine*>(g)); }

void Machine::prepare_call(runtime::M& m, runtime::G& g, void* function) {
  prepare_callback(m, goroutine_of(g), static_cast<const runtime::Closure*>(function));
}

void Machine::run(runtime::M& m, runtime::G& g) { engine_(m, goroutine_of(g)); }

void Machine::on_thread_start(runtime::M& m) {
  cpu_profiler_.add_this_thread(m);
  HeapProfiler::set_this_thread(&m);
}

void Machine::on_thread_end(runtime::M&) {
  HeapProfiler::set_this_thread(nullptr);
  cpu_profiler_.remove_this_thread();
}

void Machine::before_marking() {
  if (before_marking_) before_marking_();
}

// What a repeatable run finds in stale words must not depend on malloc, so its stacks only grow.
void Machine::add_roots(runtime::G& g, runtime::Marker& marker) {
  Goroutine& goroutine = goroutine_of(g);
  if (const void* labels = goroutine.library().profile_labels) marker.add_root(labels);
  const bool is_repeatable = scheduler_.host().is_repeatable();
  stack_scanner_.add_roots(goroutine, marker, is_repeatable);
  if (!is_repeatable) stack_shrinker_.consider(goroutine);
}

void Machine::add_global_roots(runtime::Marker& marker) {
  for (const std::span<std::byte> globals : program().global_roots()) {
    marker.add_root_range(globals.data(), globals.size());
  }
  cpu_profiler_.add_roots(marker);
}

void Machine::shrink_stacks(runtime::M& m) { stack_shrinker_.move_stacks(m); }

void Machine::after_marking(runtime::Collection& collection) {
  races().forget_garbage(collection);
  lock_names_.forget([&](const void* lock) { return !collection.is_marked(lock); });
  options_.debugger->after_marking(
      [&](const void* object) { return collection.is_marked(object); });
  heap_profiler_.after_marking(collection);
  if (after_marking_) after_marking_(collection);
}

void Machine::on_leaks(const runtime::Leaks& leaks) { leak_monitor_.report(leaks); }

void Machine::after_collection(runtime::M& m) {
  stack_shrinker_.free_old_stacks();
  if (leak_monitor_.main_has_leaked() && !ending_.has_begun()) return ending_.abandon_main();
  finalizers_.start_if_due(m);
}

bool Machine::on_interrupt(runtime::G& g) { return supervisor().on_interrupt(goroutine_of(g)); }

void Machine::on_watched_end(runtime::G& g) { supervisor().on_watched_end(goroutine_of(g)); }

void Machine::on_deadlock(const char* message) { supervisor().on_deadlock(*this, message); }

void Machine::on_thread_exhaustion(int limit) {
  ending_.crash_without_traceback(fmt::format(
      "runtime: program exceeds {}-thread limit\nfatal error: thread exhaustion\n", limit));
}

}  // namespace minigo::vm
