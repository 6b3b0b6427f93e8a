// Ends a seeded run that would never end by itself, and says why.
//
// At each doubling of the steps it looks for a cycle of locks, and probes for progress. What is
// certain ends the run at once. What is only likely ends it when the budget is spent, where the
// alternative is to say nothing but "inconclusive".
#pragma once

#include <cstdint>
#include <optional>
#include <string>
#include <vector>

#include "tools/seeded/leftover_tracker.h"
#include "tools/seeded/progress_probe.h"
#include "tools/seeded/seeded_policy.h"
#include "tools/stuck/lock_waits.h"

namespace minigo::tools {

enum class Hang : uint8_t {
  None,
  Deadlock,      // Some goroutines wait for ever, though others may still run.
  Livelock,      // Goroutines run, and get nowhere.
  OutlivesTest,  // A test has left work behind that never ends.
  OutOfSteps,
  OutOfWaiting,  // For input from outside.
};

class HangMonitor final : public RunMonitor {
 public:
  // A run may take this many times its budget in steps that nobody can observe.
  static constexpr uint64_t kStepsPerObservableStep = 100;

  // `budget` is in observable steps, and zero is none. Unless it `cuts_off`, a run that has spent
  // it and makes progress goes on.
  HangMonitor(SeededPolicy& policy, uint64_t budget, bool cuts_off)
      : policy_(policy), budget_(budget), cuts_off_(cuts_off) {}

  Hang hang() const { return hang_; }
  // For a run of tests that seeks leaks.
  void set_leftover_tracker(const LeftoverTracker& tracker) { leftovers_ = &tracker; }

  void check(runtime::M& m) override;
  void on_no_input(runtime::M& m) override;
  void on_main_returned() override;
  bool must_end(const runtime::G& g) const override;
  bool extends_drain() override;
  void on_drained(runtime::M& m, bool ran_out_of_steps) override;

 private:
  static constexpr uint64_t kStepsToFirstProbe = uint64_t{1} << 17;

  bool has_spent_budget() const;
  void start_probe(runtime::M& m);
  void start_round();
  void end_round(runtime::M& m);
  void stop_probe();
  bool is_settled(runtime::M& m) const;
  bool only_idlers_can_run() const;
  void judge_settled_run(runtime::M& m);
  void on_budget_spent(runtime::M& m);

  bool reports_lock_waits(runtime::M& m, uint64_t since_step, LockWaits::Evidence needed);
  bool reports_leak(runtime::M& m);
  bool has_runnable_leftover() const;
  void report_spinning_leftovers(runtime::M& m, std::vector<runtime::G*> idlers);
  void report_endless_work(runtime::M& m);
  void end_run(runtime::M& m, Hang hang, const std::string& heading,
               const std::vector<runtime::G*>& shown);

  SeededPolicy& policy_;
  uint64_t budget_;
  const bool cuts_off_;
  Hang hang_ = Hang::None;

  uint64_t next_probe_step_ = kStepsToFirstProbe;
  std::optional<ProgressProbe> probe_;
  uint64_t probe_start_ = 0;
  uint64_t round_end_ = 0;
  int late_rounds_ = 0;                                  // Since the budget was spent.
  std::vector<runtime::TimerHeap::Entry> first_timers_;  // Those that were set as the probe began.

  const LeftoverTracker* leftovers_ = nullptr;
  int drain_extensions_ = 0;
};

}  // namespace minigo::tools
