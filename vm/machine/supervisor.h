// Decides how a machine begins, and what an exit, a crash or a deadlock ends. This base class runs
// one program: it starts main, and each of those ends the machine. The REPL's supervisor starts no
// main, and ends only the goroutine concerned.
#pragma once

#include <cstdint>
#include <string_view>

#include "runtime/sched/bubble.h"
#include "vm/stack/goroutine.h"

namespace minigo::vm {

class Machine;

// Its functions are called on the scheduler's threads, several at once.
class Supervisor {
 public:
  static Supervisor& plain();

  // The scheduler is about to run. May throw a Failure.
  virtual void on_start(Machine& machine);

  // Each of these takes away `g`, the running goroutine, and returns Parked if it returns at all.

  virtual runtime::Outcome on_exit(Goroutine& g, int code);
  // A panic or a fatal error. The report also shows the goroutines of the bubble with that id.
  virtual runtime::Outcome on_crash(Goroutine& g, std::string_view message, uint32_t bubble);
  // `g` has called a function that passes one of the compiler's limits.
  virtual runtime::Outcome on_compile_failure(Goroutine& g, std::string_view reason);

  // As runtime::Executor's.
  virtual void on_deadlock(Machine& machine, const char* message);
  virtual bool on_interrupt(Goroutine&) { return false; }
  virtual void on_watched_end(Goroutine&) {}

 protected:
  ~Supervisor() = default;
};

}  // namespace minigo::vm
