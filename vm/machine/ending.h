// The ways in which a program ends. Several goroutines may try at once: the first decides the
// report and the exit code, and the others park for ever.
#pragma once

#include <atomic>
#include <cstdint>
#include <string>
#include <string_view>

#include "vm/machine/machine_options.h"
#include "vm/stack/goroutine.h"

namespace minigo::vm {

class Ending {
 public:
  enum class Kind : uint8_t { Exit, Crash, Deadlock, Leak };

  static constexpr int kCompileFailureCode = 1;
  static constexpr int kCrashCode = 2;
  static constexpr int kLeakCode = 3;
  static constexpr int kRaceCode = 66;

  Ending(Machine& machine, TracebackLevel level) : machine_(machine), traceback_level_(level) {}

  // For the plain Supervisor, which says what they mean.
  runtime::Outcome exit(Goroutine& g, int code);
  runtime::Outcome crash(Goroutine& g, std::string_view message, uint32_t bubble);
  runtime::Outcome fail_to_compile(Goroutine& g, std::string_view reason);
  void deadlock(std::string_view message);

  // `g` is the main goroutine. The outcome may be a mere pause, after which it must ask again.
  runtime::Outcome main_returned(Goroutine& g);
  // The main goroutine has leaked, and so will never return.
  void abandon_main();
  // For a fatal error that belongs to no goroutine.
  void crash_without_traceback(std::string_view message);
  // For a fatal signal and the time limit, from a thread that runs no goroutine. Shows all
  // goroutines.
  void quit(std::string_view message);

  // debug.SetTraceback, which cannot show less than GOTRACEBACK asks for.
  void set_traceback_level(TracebackLevel level);

  bool has_begun() const { return has_begun_; }
  Kind kind() const { return kind_; }
  int exit_code() const { return exit_code_; }
  // For MachineOptions::at_exit: all that a crash or a deadlock printed, and the part of that which
  // says who waits for what.
  const std::string& report() const { return report_; }
  const std::string& waits() const { return waits_; }

 private:
  bool try_begin(const Goroutine* cause = nullptr);
  void print_report(std::string text);
  bool may_end_program(const Goroutine& g) const;
  void finish(int code, Kind kind);

  Machine& machine_;
  std::atomic<TracebackLevel> traceback_level_;
  int pauses_after_main_ = 0;
  std::string report_, waits_;
  std::atomic<bool> has_begun_ = false;
  std::atomic<int> exit_code_ = 0;
  std::atomic<Kind> kind_ = Kind::Exit;
};

// The fatal error for a failed allocation. It names --max-memory if that limit is why.
std::string out_of_memory_message(Machine& machine);
std::string memory_limit_message(uint64_t limit_bytes);

}  // namespace minigo::vm
