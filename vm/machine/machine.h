// A machine is one run of a program: a heap, a scheduler and the goroutines that execute its
// bytecode. It shares nothing with other machines but the program's code and globals.
//
//   int code = vm::run_program(compiler, vm::MachineOptions::for_process(arguments));
#pragma once

#include <atomic>
#include <chrono>
#include <functional>
#include <memory>
#include <mutex>
#include <optional>
#include <span>
#include <string>
#include <string_view>
#include <utility>
#include <vector>

#include "runtime/heap/heap.h"
#include "runtime/sched/scheduler.h"
#include "vm/bytecode/program.h"
#include "vm/machine/lock_holders.h"
#include "vm/profile/cpu_profiler.h"
#include "vm/profile/heap_profiler.h"
#include "vm/profile/wait_profiler.h"
#include "vm/stack/goroutine.h"
#include "vm/stack/stack_scanner.h"

namespace minigo::vm {

class RaceDetector;
class Supervisor;

// Which goroutines a crash shows.
enum class TracebackLevel : uint8_t { None, Single, All };

// Reads a value of GOTRACEBACK.
TracebackLevel parse_traceback_level(std::string_view text);

// What Go's linker would have recorded in the program.
struct BuildFacts {
  int go_version = 26;     // The minor number whose GODEBUG defaults apply.
  std::string godebug;     // Settings from go.mod and //go:debug, as GODEBUG spells them.
  std::string build_info;  // The text that debug.ParseBuildInfo reads.
  std::string executable;  // A file that runs this program again. Empty if there is none.
  bool is_test = false;
};

struct MachineOptions {
  // For a run that is the whole process: GOMAXPROCS, GOGC, GODEBUG and GOTRACEBACK apply.
  static MachineOptions for_process(std::vector<std::string> arguments);

  std::vector<std::string> arguments;  // os.Args, with the program's name first.
  std::string source_folder;           // What the names of the source files are relative to.
  BuildFacts build;
  runtime::SchedulerOptions scheduler;
  runtime::HeapOptions heap;

  // The machine handles signals, and ends the process with the program, without waiting for threads
  // or freeing memory. Otherwise `run` returns.
  bool owns_process = false;
  // With `owns_process`: a fatal error ends the program after this long. Zero is never.
  std::chrono::nanoseconds time_limit{0};
  // Runs as the program ends, however it ends, and returns the exit code to use. Other goroutines
  // may still be running.
  std::function<int(int code)> at_exit;
  // Receives what the program writes to standard output, in its place.
  std::function<void(std::string_view text)> output;
  // Receives print, println, panic messages and tracebacks in place of standard error.
  std::function<void(std::string_view text)> error_output;
  // Receives panic messages, tracebacks and the runtime's other reports in place of that.
  std::function<void(std::string_view text)> report_output;
  TracebackLevel traceback = TracebackLevel::Single;

  RaceDetector* races = nullptr;     // See seeded_run.h.
  Supervisor* supervisor = nullptr;  // See session.h.
};

enum class Ending : uint8_t { Exit, Crash, Deadlock, Leak };

// One collection, numbered from 1.
struct Pause {
  uint64_t collection;
  uint64_t nanoseconds;
  uint64_t unix_end;
};

// Returns the exit code: 0, 2 after a panic or a fatal error, or what os.Exit was given.
int run_program(bytecode::Program& program, MachineOptions options);

class Machine final : public runtime::Executor {
 public:
  using StateMaker = std::shared_ptr<void> (*)();
  static constexpr int kCrashCode = 2;
  static constexpr int kLeakCode = 3;
  static constexpr size_t kRememberedPauses = 256;

  Machine(bytecode::Program& program, MachineOptions options);

  // Makes the calling thread M0, and returns the exit code. A machine runs once.
  int run();

  // The machine of a goroutine that is running.
  static Machine& of(const runtime::G& g) { return of(*g.m); }
  static Machine& of(const runtime::M& m) { return static_cast<Machine&>(m.scheduler.executor()); }

  const MachineOptions& options() const { return options_; }
  bytecode::Program& program() const { return program_; }
  const bytecode::CodeSpace& code() const { return code_; }
  runtime::TypeTable& types() const { return types_; }
  runtime::Heap& heap() { return heap_; }
  runtime::Scheduler& scheduler() { return scheduler_; }
  LockHolders& lock_holders() { return lock_holders_; }
  CpuProfiler& cpu_profiler() { return cpu_profiler_; }
  HeapProfiler& heap_profiler() { return heap_profiler_; }
  WaitProfiler& wait_profiler() { return wait_profiler_; }

  void compile(const Function& function) const;  // Throws a Failure if the compiler does.
  const Function& runtime_function(std::string_view name) const {
    return program_.library_function("runtime", name);
  }

  // A goroutine that will call `function` once it is given to runtime::start_goroutine.
  Goroutine& new_goroutine(runtime::M& m, const runtime::Closure* function,
                           std::span<const std::byte> arguments = {});

  // Ending the program (ending.cpp). The first call of any of these decides how it ends. Each takes
  // away `g`, the running goroutine, and returns Parked if it returns at all.

  runtime::Outcome exit(Goroutine& g, int code);
  // Adds tracebacks, which include those of the bubble with that id.
  runtime::Outcome crash(Goroutine& g, std::string_view message,
                         uint32_t bubble = runtime::kNoBubble);
  runtime::Outcome refuse(Goroutine& g, std::string_view reason);  // For code that cannot compile.
  runtime::Outcome main_returned(Goroutine& g);  // May only yield, for `g` to ask again.
  // For SIGQUIT and the time limit, from a thread that runs no goroutine. Shows all goroutines.
  void quit(std::string_view message);

  Ending how_it_ended() const { return how_it_ended_; }
  bool found_leak() const { return found_leak_; }
  std::string out_of_memory_message();  // It names the limit if that is why.
  std::string memory_limit_message() const;

  void write_error(std::string_view text) const;
  void report(std::string_view text) const;

  // What package runtime can ask and set.

  size_t max_stack_bytes() const { return max_stack_bytes_.load(std::memory_order_relaxed); }
  size_t set_max_stack_bytes(size_t bytes);
  void set_traceback_level(TracebackLevel level);
  // Negative for none. Returns the one before, for the caller to close.
  int set_crash_output(int descriptor) { return crash_output_.exchange(descriptor); }
  void count_panics(int change) { panics_.fetch_add(change, std::memory_order_relaxed); }
  // The next finalizer to call. When there is none, the goroutine that calls them must end.
  std::optional<runtime::Finalizer> next_finalizer();
  std::vector<Pause> recent_pauses();
  // The two steps of runtime.watchForLeaks (leak_reports.cpp).
  runtime::Outcome pause_between_leak_checks(Goroutine& g);
  bool check_for_leaks(Goroutine& g);
  // The hook runs with the world stopped, as each collection begins. Set it before main does.
  void on_collection_start(std::function<void()> hook) { before_marking_ = std::move(hook); }
  void* native_state(const StateMaker* maker);

 private:
  runtime::G* new_g() override;
  void delete_g(runtime::G* g) override;
  void prepare_call(runtime::M& m, runtime::G& g, void* function) override;
  void run(runtime::M& m, runtime::G& g) override;
  void on_thread_start(runtime::M& m) override;
  void on_thread_end(runtime::M& m) override;
  void before_marking() override;
  void add_roots(runtime::G& g, runtime::Collection& collection) override;
  void add_global_roots(runtime::Collection& collection) override;
  void after_marking(runtime::Collection& collection) override;
  void on_leaks(const runtime::Leaks& leaks) override;
  void after_collection(runtime::M& m) override;
  bool on_interrupt(runtime::G& g) override;
  void on_watched_end(runtime::G& g) override;
  void on_deadlock(const char* message) override;
  void on_thread_exhaustion(int limit) override;

  void start_main();
  void start_system_goroutine(runtime::M& m, std::string_view function);
  void set_call_or_end(runtime::M& m, Goroutine& g, const runtime::Closure* function,
                       std::span<const std::byte> arguments);
  void crash_unowned(std::string_view message);  // Shows no traceback.
  bool is_after_the_end(const Goroutine& g);
  void remember_pause();
  bool claim_ending() { return !ending_.exchange(true); }
  void finish(int code, Ending how);

  bytecode::Program& program_;
  const bytecode::CodeSpace& code_;
  runtime::TypeTable& types_;
  const MachineOptions options_;
  StackScanner stack_scanner_{code_};

  std::atomic<size_t> max_stack_bytes_ = 1'000'000'000;
  std::atomic<TracebackLevel> traceback_level_;
  std::atomic<int> crash_output_ = -1;
  std::atomic<int> panics_ = 0;  // Under way, in all goroutines.
  int yields_after_main_ = 0;
  std::atomic<bool> ending_ = false;
  std::atomic<int> exit_code_ = 0;
  std::atomic<Ending> how_it_ended_ = Ending::Exit;
  std::atomic<bool> found_leak_ = false, main_has_leaked_ = false, all_blocked_ = false;
  LockHolders lock_holders_{code_};
  std::function<void()> before_marking_;
  CpuProfiler cpu_profiler_{program_};
  HeapProfiler heap_profiler_{program_};
  WaitProfiler wait_profiler_{program_};

  std::mutex mutex_;  // Guards the three fields below.
  std::vector<Pause> pauses_;
  bool running_finalizers_ = false;
  std::vector<std::pair<const StateMaker*, std::shared_ptr<void>>> native_states_;

  // The scheduler goes first when the machine does, and waits for the threads that use the rest.
  runtime::Heap heap_;
  runtime::Scheduler scheduler_;
};

}  // namespace minigo::vm
