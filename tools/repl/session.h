// A session is a machine that stays up between the inputs of a prompt.
//
// The scheduler runs on threads of its own. Each input is a new goroutine, and what it starts goes
// on after it has ended. The prompt's thread holds no P, so it does its work inside the runtime
// through a task goroutine: a G with no code, whose continuation runs one C++ function and parks.
#pragma once

#include <atomic>
#include <chrono>
#include <functional>
#include <string>
#include <thread>

#include "base/os/semaphore.h"
#include "tools/stuck/blocked_forever.h"
#include "vm/machine/machine.h"
#include "vm/machine/supervisor.h"

namespace minigo::tools::repl {

// One thread uses it, except for `interrupt`.
class Session final : private vm::Supervisor {
 public:
  using Task = std::function<void(runtime::M& m)>;
  // Hears of os.Exit, on the thread of the goroutine that called it. That goroutine then ends.
  using ExitHandler = std::function<void(int code)>;

  Session(bytecode::Program& program, vm::MachineOptions options, ExitHandler on_exit);
  ~Session();

  enum class Result : uint8_t { Finished, Failed };
  // Runs a compiled function that takes no arguments, until it returns, crashes, is interrupted or
  // can never go on. All but the first are reported through the machine.
  Result run(const vm::Function& input, const PrivateGlobals& private_globals);

  // Stops the input, or else the next, as runtime.Goexit would. Safe in a signal handler.
  void interrupt();
  void forget_interrupt() { interrupted_ = false; }

  void with_world_stopped(const Task& task);

  // Whether any goroutine has ever crashed.
  bool has_crashed() const { return has_crashed_; }

 private:
  using Duration = std::chrono::steady_clock::duration;

  void on_start(vm::Machine&) override {}
  runtime::Outcome on_exit(vm::Goroutine& g, int code) override;
  runtime::Outcome on_crash(vm::Goroutine& g, std::string_view message, uint32_t bubble) override;
  runtime::Outcome on_compile_failure(vm::Goroutine& g, std::string_view reason) override;
  void on_deadlock(vm::Machine&, const char*) override;
  bool on_interrupt(vm::Goroutine& g) override;
  void on_watched_end(vm::Goroutine& g) override;

  runtime::Outcome end_with_report(vm::Goroutine& g, std::string_view report);

  static runtime::Outcome serve(runtime::G& g);
  void send(const Task& task);
  void wait_for_task();
  bool report_if_stuck(const PrivateGlobals& private_globals);
  void stop_input();
  void ask_to_stop(runtime::M& m, vm::Goroutine& g);
  void cut_system_call_short(runtime::M& blocked);
  void begin_stopping(vm::Goroutine& g);

  ExitHandler exit_handler_;
  const Task* task_ = nullptr;
  vm::Goroutine* task_goroutine_ = nullptr;
  base::Semaphore task_done_;

  std::atomic<vm::Goroutine*> input_ = nullptr;  // Null once it has ended.
  std::atomic<bool> input_failed_ = false;
  std::atomic<bool> input_is_unwinding_ = false;
  std::atomic<bool> interrupted_ = false;
  std::atomic<bool> all_asleep_ = false;
  std::atomic<bool> has_crashed_ = false;
  base::Semaphore state_changed_;  // Posted when one of those changes.

  vm::Machine machine_;
  std::thread first_m_;
};

}  // namespace minigo::tools::repl
