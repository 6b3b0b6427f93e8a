// Decides what happens between the return of main and the end of the program. In a plain run,
// nothing does. A search lets the other goroutines go on for a while, to see which have leaked.
#pragma once

#include "runtime/sched/g.h"

namespace minigo::vm {

class ExitPolicy {
 public:
  static ExitPolicy& plain();

  // The main goroutine has returned, or called os.Exit(0). While the outcome is Parked, it must ask
  // again when it resumes.
  virtual runtime::Outcome before_exit(runtime::G&) { return runtime::Outcome::done(); }

  // Whether before_exit is keeping the main goroutine waiting, or has done so.
  virtual bool main_has_returned() const { return false; }

  // Whether the clock has jumped since main returned, to a time that no real run would see.
  virtual bool is_after_main() const { return false; }

 protected:
  ~ExitPolicy() = default;
};

inline ExitPolicy& ExitPolicy::plain() {
  static struct Plain final : ExitPolicy {
  } policy;
  return policy;
}

}  // namespace minigo::vm
