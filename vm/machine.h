// A machine is one run of a program: a heap, a scheduler and the goroutines that execute its
// bytecode. It shares nothing with other machines but the program's code and globals.
//
//   int code = vm::run_program(compiler, vm::MachineOptions::for_process(arguments));
#pragma once

#include <atomic>
#include <functional>
#include <memory>
#include <mutex>
#include <string>
#include <string_view>
#include <utility>
#include <vector>

#include "runtime/memory/heap.h"
#include "runtime/sched/scheduler.h"
#include "vm/bytecode/program.h"

namespace minigo::vm {

struct Goroutine;

struct MachineOptions {
  // For a run that is the whole process: GOMAXPROCS, GOGC, GODEBUG and GOTRACEBACK apply.
  static MachineOptions for_process(std::vector<std::string> arguments);

  std::vector<std::string> arguments;  // os.Args, with the program's name first.
  runtime::SchedulerOptions scheduler;
  runtime::HeapOptions heap;

  // The machine handles signals, and ends the process with the program, without waiting for threads
  // or freeing memory. Otherwise `run` returns.
  bool owns_process = false;
  // Runs as the program ends, however it ends. Other goroutines may still be running.
  std::function<void(int code)> at_exit;
  // Receives print, println, panic messages and tracebacks in place of standard error.
  std::function<void(std::string_view text)> error_output;
  // GOTRACEBACK: "none", "single" or "all".
  std::string traceback = "single";
};

// Returns the exit code: 0, 2 after a panic or a fatal error, or what os.Exit was given.
int run_program(bytecode::Program& program, MachineOptions options);

class Machine : public runtime::Executor {
 public:
  Machine(bytecode::Program& program, MachineOptions options);
  ~Machine() override;

  int run();

  // Ends the program. Only the first call counts.
  void finish(int code);
  void write_error(std::string_view text) const;

  bytecode::Program& program() const { return program_; }
  const MachineOptions& options() const { return options_; }
  runtime::Heap& heap() { return heap_; }
  runtime::Scheduler& scheduler() { return scheduler_; }

 private:
  bytecode::Program& program_;
  MachineOptions options_;
  runtime::Heap heap_;
  runtime::Scheduler scheduler_;
};

}  // namespace minigo::vm
