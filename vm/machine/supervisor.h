// A supervised machine has no main goroutine, and what would end a program ends only one goroutine.
#pragma once

#include <string_view>

#include "vm/stack/goroutine.h"

namespace minigo::vm {

// Its functions are called on the scheduler's threads, several at once.
class Supervisor {
 public:
  // The machine ends `g` after either of these.
  virtual void on_crash(Goroutine& g, std::string_view report) = 0;
  virtual void on_exit(Goroutine& g, int code) = 0;

  // These stand in for the runtime::Executor's.
  virtual void on_deadlock() = 0;
  virtual bool on_interrupt(Goroutine& g) = 0;
  virtual void on_watched_end(Goroutine& g) = 0;

 protected:
  ~Supervisor() = default;
};

}  // namespace minigo::vm
