// A machine is one run of a program: a heap, a scheduler and the goroutines that execute its code.
// It shares nothing with other machines but the program's code and globals.
//
// This class owns the parts of a run, and passes the scheduler's calls on to the part concerned.
// run_program (vm/interpreter/interpreter.h) is the usual way to make and run one.
#pragma once

#include <functional>
#include <memory_resource>
#include <mutex>
#include <string_view>
#include <utility>

#include "runtime/poll/poller.h"
#include "vm/machine/ending.h"
#include "vm/machine/error_output.h"
#include "vm/machine/finalizer_runner.h"
#include "vm/machine/leak_monitor.h"
#include "vm/machine/lock_holders.h"
#include "vm/machine/lock_names.h"
#include "vm/machine/machine_options.h"
#include "vm/machine/native_states.h"
#include "vm/machine/spawning.h"
#include "vm/profile/cpu_profiler.h"
#include "vm/profile/heap_profiler.h"
#include "vm/profile/wait_profiler.h"
#include "vm/stack/execution_context.h"
#include "vm/stack/stack_scanner.h"
#include "vm/stack/stack_shrinker.h"

namespace minigo::vm {

class Machine final : public ExecutionContext {
 public:
  // What executes code. It runs `first` on `m`, and then whatever the scheduler gives it.
  using Engine = void (*)(runtime::M& m, Goroutine& first);

  Machine(bytecode::Program& program, Engine engine, MachineOptions options);

  // Makes the calling thread M0, and returns the exit code. A machine runs once.
  int run();

  // The machine of a goroutine that is running.
  static Machine& of(const runtime::G& g) { return of(*g.m); }
  static Machine& of(const runtime::M& m) { return static_cast<Machine&>(m.scheduler.executor()); }

  const MachineOptions& options() const { return options_; }
  Supervisor& supervisor() const { return *options_.supervisor; }
  ExitPolicy& exit_policy() const { return *options_.exit_policy; }
  Network& network() const { return *options_.network; }
  RaceObserver& races() const { return *options_.races; }
  const WaitExplainer& wait_explainer() const { return *options_.wait_explainer; }

  runtime::Heap& heap() { return heap_; }
  runtime::Poller& poller() { return poller_; }
  runtime::Scheduler& scheduler() { return scheduler_; }
  ErrorOutput& errors() { return errors_; }
  Ending& ending() { return ending_; }
  LeakMonitor& leak_monitor() { return leak_monitor_; }
  FinalizerRunner& finalizers() { return finalizers_; }
  NativeStates& native_states() { return native_states_; }
  LockHolders& lock_holders() { return lock_holders_; }
  LockNames& lock_names() { return lock_names_; }
  CpuProfiler& cpu_profiler() { return cpu_profiler_; }
  HeapProfiler& heap_profiler() { return heap_profiler_; }
  WaitProfiler& wait_profiler() { return wait_profiler_; }

  // A panic or a fatal error in `g`. See Supervisor::on_crash.
  runtime::Outcome crash(Goroutine& g, std::string_view message,
                         uint32_t bubble = runtime::kNoBubble) const {
    return supervisor().on_crash(g, message, bubble);
  }

  // The hook runs with the world stopped, as each collection begins. Set it before main does.
  void on_collection_start(std::function<void()> hook) { before_marking_ = std::move(hook); }
  // The hook runs when a collection knows what is garbage, and has freed none of it yet. The
  // program may be running. Set it before main begins.
  using GarbageHook = std::function<void(const runtime::Collection&)>;
  void on_garbage_known(GarbageHook hook) { after_marking_ = std::move(hook); }

 private:
  runtime::G* new_g() override;
  void delete_g(runtime::G* g) override;
  void prepare_call(runtime::M& m, runtime::G& g, void* function) override;
  void run(runtime::M& m, runtime::G& g) override;
  void on_thread_start(runtime::M& m) override;
  void on_thread_end(runtime::M& m) override;
  void before_marking() override;
  void add_roots(runtime::G& g, runtime::Marker& marker) override;
  void add_global_roots(runtime::Marker& marker) override;
  void shrink_stacks(runtime::M& m) override;
  void after_marking(runtime::Collection& collection) override;
  void on_leaks(const runtime::Leaks& leaks) override;
  void after_collection(runtime::M& m) override;
  bool on_interrupt(runtime::G& g) override;
  void on_watched_end(runtime::G& g) override;
  void on_deadlock(const char* message) override;
  void on_thread_exhaustion(int limit) override;

  const Engine engine_;
  const MachineOptions options_;
  std::function<void()> before_marking_;
  GarbageHook after_marking_;

  // Gs last as long as the machine, so they need not pay for malloc's header.
  std::mutex goroutine_memory_mutex_;
  std::pmr::monotonic_buffer_resource goroutine_memory_;

  ErrorOutput errors_{options_};
  Ending ending_{*this, options_.traceback};
  LeakMonitor leak_monitor_{*this};
  NativeStates native_states_;
  StackScanner stack_scanner_{code()};
  LockHolders lock_holders_{code()};
  LockNames lock_names_;
  CpuProfiler cpu_profiler_{program()};
  HeapProfiler heap_profiler_{program()};
  WaitProfiler wait_profiler_{program()};

  runtime::Heap heap_{options_.heap};
  FinalizerRunner finalizers_{heap_};
  StackShrinker stack_shrinker_{code(), heap_};
  runtime::Poller poller_;
  // Last, so that it is destroyed first and waits for the threads that use the rest.
  runtime::Scheduler scheduler_{*this, heap_, poller_, options_.scheduler};
};

}  // namespace minigo::vm
