// What becomes of an access to a bad address. As in Go, one near zero is a nil dereference, which
// can be recovered, and any other is a fatal error with a traceback. Machine code counts on the
// first to check most pointers for nil at no cost.
//
// The signal's handler only jumps back to where the thread began to run goroutines. No Go frame is
// on the C++ stack, so none is lost. A native that was reading through the bad pointer is abandoned
// without its destructors, which only a misuse of package unsafe can bring about.
#pragma once

#include <csetjmp>
#include <csignal>

#include "runtime/sched/m.h"
#include "vm/stack/failure.h"

namespace minigo::vm {

// Catches the faults of this thread's goroutines for as long as it lives.
class FaultCatcher {
 public:
  explicit FaultCatcher(runtime::M& m);
  ~FaultCatcher();
  FaultCatcher(const FaultCatcher&) = delete;
  FaultCatcher& operator=(const FaultCatcher&) = delete;

  // After a jump to `landing`. The goroutine's position has been saved.
  Failure failure() const;

  sigjmp_buf landing;

 private:
  static void on_signal(int number, siginfo_t* info, void* context);

  runtime::M& m_;
  int signal_ = 0, code_ = 0;
  uintptr_t address_ = 0;
};

}  // namespace minigo::vm
