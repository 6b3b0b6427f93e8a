#include "vm/machine/machine.h"

#include <unistd.h>

#include <algorithm>
#include <cstdlib>
#include <filesystem>
#include <limits>

#include "runtime/gc/collection.h"
#include "runtime/sched/goroutine.h"
#include "vm/interpreter/interpreter.h"
#include "vm/machine/race_detector.h"
#include "vm/machine/signals.h"
#include "vm/machine/supervisor.h"
#include "vm/stack/failure.h"
#include "vm/stack/frames.h"

namespace minigo::vm {
namespace {

// Sets up `g`, new or reused, so that its first frame is a call of `function`.
void set_first_call(runtime::M& m, Goroutine& g, const runtime::Closure* function,
                    std::span<const std::byte> arguments) {
  g.m = &m;
  g.frame = g.stack;
  const bool opens_bubble = g.bubble != nullptr && m.g != nullptr && g.bubble->root() == m.g;
  g.created_at = opens_bubble ? goroutine_of(*m.g).pc : nullptr;
  g.spare_deferred = nullptr;
  g.library = {};
  if (m.g != nullptr) g.library.inherited = goroutine_of(*m.g).library.inherited;
  push_call(g, 0, function, arguments, &kEndGoroutine);
}

}  // namespace

TracebackLevel parse_traceback_level(std::string_view text) {
  if (text == "none" || text == "0") return TracebackLevel::None;
  if (text.empty() || text == "single") return TracebackLevel::Single;
  return TracebackLevel::All;
}

MachineOptions MachineOptions::for_process(std::vector<std::string> arguments) {
  MachineOptions options;
  options.arguments = std::move(arguments);
  std::error_code ignored;
  options.source_folder = std::filesystem::current_path(ignored);
  options.scheduler = runtime::options_from_environment();
  options.heap.gc_percent = runtime::parse_gc_percent(std::getenv("GOGC"));
  options.heap.seed = options.scheduler.seed;
  options.owns_process = true;
  if (const char* level = std::getenv("GOTRACEBACK")) {
    options.traceback = parse_traceback_level(level);
  }
  return options;
}

int run_program(bytecode::Program& program, MachineOptions options) {
  return Machine(program, std::move(options)).run();
}

Machine::Machine(bytecode::Program& program, MachineOptions options)
    : program_(program),
      code_(program.code_space()),
      types_(program.types()),
      options_(std::move(options)),
      traceback_level_(options_.traceback),
      heap_(options_.heap),
      scheduler_(*this, heap_, options_.scheduler) {}

int Machine::run() {
  if (options_.owns_process) handle_signals(*this);
  try {
    if (options_.supervisor == nullptr) start_main();
  } catch (const Failure& failure) {
    write_error(failure.text + "\n");
    return 1;
  }
  scheduler_.run();
  while (options_.owns_process) pause();  // The thread that shut the scheduler down will exit.
  return exit_code_;
}

void Machine::start_main() {
  runtime::M& m = scheduler_.main_m();
  Goroutine& main = new_goroutine(m, closure_of(program_.entry()));
  write_header(main.frame, &kEndProgram, 0);
  runtime::start_goroutine(m, main);
  // A seeded run's schedule must be the same with and without the search.
  if (options_.scheduler.find_leaks && scheduler_.director() == nullptr) {
    start_system_goroutine(m, "watchForLeaks");
  }
}

void Machine::compile(const Function& function) const {
  try {
    program_.compile(function);
  } catch (const bytecode::CompileFailure& failure) {
    throw Failure{Failure::Kind::NotCompiled, failure.message};
  }
}

Goroutine& Machine::new_goroutine(runtime::M& m, const runtime::Closure* function,
                                  std::span<const std::byte> arguments) {
  Goroutine& g = goroutine_of(runtime::new_goroutine(m));
  set_first_call(m, g, function, arguments);
  return g;
}

size_t Machine::set_max_stack_bytes(size_t bytes) {
  // Offsets in a stack have 32 bits. Go has a ceiling of its own at about the same size.
  constexpr size_t kCeiling = 2'000'000'000;
  return max_stack_bytes_.exchange(std::min(bytes, kCeiling));
}

void Machine::set_traceback_level(TracebackLevel level) {
  traceback_level_ = std::max(level, options_.traceback);
}

void* Machine::native_state(const StateMaker* maker) {
  const std::lock_guard lock(mutex_);
  for (const auto& [known, state] : native_states_) {
    if (known == maker) return state.get();
  }
  return native_states_.emplace_back(maker, (*maker)()).second.get();
}

runtime::G* Machine::new_g() { return new Goroutine; }

void Machine::delete_g(runtime::G* g) { delete static_cast<Goroutine*>(g); }

// The caller is no goroutine and cannot fail, so the call is left to a function that can. A seeded
// run always goes that way, or its steps would depend on what earlier runs had compiled.
void Machine::prepare_call(runtime::M& m, runtime::G& g, void* function) {
  const auto* closure = static_cast<const runtime::Closure*>(function);
  if (closure != nullptr && code_of(closure).is_compiled() && scheduler_.director() == nullptr) {
    return set_call_or_end(m, goroutine_of(g), closure, {});
  }
  set_call_or_end(m, goroutine_of(g), closure_of(runtime_function("callForRuntime")),
                  std::as_bytes(std::span(&closure, 1)));
}

// For a goroutine that the runtime starts, so that there is none to blame if its stack is refused.
void Machine::set_call_or_end(runtime::M& m, Goroutine& g, const runtime::Closure* function,
                              std::span<const std::byte> arguments) {
  try {
    set_first_call(m, g, function, arguments);
  } catch (const Failure&) {
    g.pc = &kEndGoroutine;
    crash_unowned(out_of_memory_message());
  }
}

void Machine::run(runtime::M& m, runtime::G& g) { run_goroutines(m, goroutine_of(g)); }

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

void Machine::add_roots(runtime::G& g, runtime::Collection& collection) {
  Goroutine& goroutine = goroutine_of(g);
  goroutine.spare_deferred = nullptr;
  collection.add_root(goroutine.library.inherited.profile_labels);
  stack_scanner_.add_roots(goroutine, collection);
}

void Machine::add_global_roots(runtime::Collection& collection) {
  for (const std::span<std::byte> globals : program_.global_roots()) {
    collection.add_roots(globals.data(), globals.size());
  }
  cpu_profiler_.add_roots(collection);
}

bool Machine::on_interrupt(runtime::G& g) {
  return options_.supervisor->on_interrupt(goroutine_of(g));
}

void Machine::on_watched_end(runtime::G& g) {
  options_.supervisor->on_watched_end(goroutine_of(g));
}

void Machine::remember_pause() {
  const runtime::HeapStatistics heap = heap_.statistics();
  const auto now = static_cast<uint64_t>(scheduler_.clock().unix_now());
  const std::lock_guard lock(mutex_);
  if (pauses_.size() == kRememberedPauses) pauses_.erase(pauses_.begin());
  pauses_.push_back({heap.collections, heap.last_pause_nanoseconds, now});
}

std::vector<Pause> Machine::recent_pauses() {
  const std::lock_guard lock(mutex_);
  return pauses_;
}

void Machine::after_marking(runtime::Collection& collection) {
  if (options_.races != nullptr) options_.races->forget_garbage(collection);
  heap_profiler_.after_marking(collection);
}

void Machine::after_collection(runtime::M& m) {
  remember_pause();
  if (main_has_leaked_ && claim_ending()) return finish(0, Ending::Exit);
  {
    const std::lock_guard lock(mutex_);
    if (running_finalizers_ || !heap_.has_due_finalizers()) return;
    running_finalizers_ = true;
  }
  start_system_goroutine(m, "runFinalizers");
}

void Machine::start_system_goroutine(runtime::M& m, std::string_view function) {
  Goroutine& g = goroutine_of(runtime::new_goroutine(m));
  g.is_system = true;
  set_call_or_end(m, g, closure_of(runtime_function(function)), {});
  g.library = {};  // It owes nothing to the goroutine that happened to be running.
  runtime::start_goroutine(m, g);
}

std::optional<runtime::Finalizer> Machine::next_finalizer() {
  const std::lock_guard lock(mutex_);
  std::optional<runtime::Finalizer> finalizer = heap_.take_due_finalizer();
  running_finalizers_ = finalizer.has_value();
  return finalizer;
}

}  // namespace minigo::vm
