// How a machine is set up.
#pragma once

#include <chrono>
#include <functional>
#include <string>
#include <string_view>
#include <vector>

#include "runtime/heap/heap.h"
#include "runtime/sched/scheduler_options.h"
#include "vm/machine/debug_observer.h"
#include "vm/machine/exit_policy.h"
#include "vm/machine/network.h"
#include "vm/machine/race_observer.h"
#include "vm/machine/supervisor.h"
#include "vm/machine/wait_explainer.h"

namespace minigo::vm {

// Which goroutines a crash shows. Abort shows all, and then dies of SIGABRT for a core dump.
enum class TracebackLevel : uint8_t { None, Single, All, Abort };

// Reads a value of GOTRACEBACK.
TracebackLevel parse_traceback_level(std::string_view text);

// What Go's linker would have recorded in the program.
struct BuildFacts {
  // What a setting of GODEBUG comes to in this program, given that variable's value. Empty if
  // nothing sets it.
  std::string setting(std::string_view name, std::string_view environment) const;

  int go_version = 26;     // The minor number whose GODEBUG defaults apply.
  std::string godebug;     // Settings from go.mod and //go:debug, as GODEBUG spells them.
  std::string build_info;  // The text that debug.ParseBuildInfo reads.
  std::string executable;  // A file that runs this program again. Empty if there is none.
  bool is_test = false;
};

struct MachineOptions {
  // For a run that is the whole process: Go's variables in the environment apply.
  static MachineOptions for_process(std::vector<std::string> arguments, BuildFacts build = {});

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
  // Runs before each benchmark of package testing.
  std::function<void()> before_benchmark;
  // Receives what the program writes to standard output, in its place.
  std::function<void(std::string_view text)> output;
  // Receives print, println, panic messages and tracebacks in place of standard error.
  std::function<void(std::string_view text)> error_output;
  // Receives panic messages, tracebacks and the runtime's other reports in place of that.
  std::function<void(std::string_view text)> report_output;
  TracebackLevel traceback = TracebackLevel::Single;

  // Where tools plug in. None may be null, and each must outlive the machine.
  Supervisor* supervisor = &Supervisor::plain();
  ExitPolicy* exit_policy = &ExitPolicy::plain();
  Network* network = &Network::plain();
  RaceObserver* races = &RaceObserver::plain();
  DebugObserver* debugger = &DebugObserver::plain();
  const WaitExplainer* wait_explainer = &WaitExplainer::plain();
};

}  // namespace minigo::vm
