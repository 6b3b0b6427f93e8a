// When a machine looks for leaked goroutines, and what it says of them. A whole collection finds
// them (runtime/sched/leaks.h), but only with SchedulerOptions::find_leaks.
#pragma once

#include <atomic>

#include "runtime/sched/leaks.h"
#include "vm/stack/goroutine.h"

namespace minigo::vm {

class Machine;

class LeakMonitor {
 public:
  explicit LeakMonitor(Machine& machine) : machine_(machine) {}

  // Starts runtime.watchForLeaks, since a program that allocates little would otherwise never be
  // checked while it runs.
  void start(runtime::M& m);
  // The two steps of that function's loop, which goes on while `check` returns true.
  runtime::Outcome pause_between_checks(Goroutine& g);
  bool check(Goroutine& g);

  void check_at_exit(runtime::M& m);

  // With the world stopped: reports those that have not been reported before.
  void report(const runtime::Leaks& leaks);

  bool found_leak() const { return found_leak_; }
  bool main_has_leaked() const { return main_has_leaked_; }

 private:
  Machine& machine_;
  int64_t last_check_nanoseconds_ = 0;
  std::atomic<bool> found_leak_ = false;
  std::atomic<bool> main_has_leaked_ = false;
  std::atomic<bool> all_blocked_ = false;
};

}  // namespace minigo::vm
