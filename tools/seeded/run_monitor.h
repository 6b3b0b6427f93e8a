// Watches a seeded run for signs that it will never end. This base class lets it go on for ever.
#pragma once

#include <cstddef>

#include "runtime/sched/m.h"
#include "tools/seeded/chooser.h"

namespace minigo::tools {

// Hears of every step, which is slow, so a monitor sets one only for a while.
class StepObserver {
 public:
  virtual void on_safe_point(const Candidate& running) = 0;
  virtual void on_schedule_point(const Candidate& running) = 0;
  virtual void before_write(const Candidate& running, const void* address, size_t bytes) = 0;
  virtual void on_clock_read(const Candidate& running) = 0;

 protected:
  ~StepObserver() = default;
};

// Each function is called when no goroutine is running, and may end the program.
class RunMonitor {
 public:
  // This is called before each turn, and so at least once in each time slice.
  virtual void check(runtime::M&) {}
  // Only input from outside can wake a goroutine, and none has come in time.
  virtual void on_no_input(runtime::M&) {}

  virtual void on_main_returned() {}
  // Whether it would be a fault for `g` to run for ever after that.
  virtual bool must_end(const runtime::G& /*g*/) const { return false; }
  // The others have spent their budget. Returns whether they are to have it again.
  virtual bool extends_drain() { return false; }
  // They have gone as far as they can, or else `ran_out_of_steps`.
  virtual void on_drained(runtime::M&, bool /*ran_out_of_steps*/) {}

  static RunMonitor& plain();

 protected:
  ~RunMonitor() = default;
};

inline RunMonitor& RunMonitor::plain() {
  static struct Plain final : RunMonitor {
  } monitor;
  return monitor;
}

}  // namespace minigo::tools
