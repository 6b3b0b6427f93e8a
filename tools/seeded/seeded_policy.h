// The scheduling policy of a run that depends on nothing but its seed and its chooser. It keeps the
// runnable goroutines in a list of its own, in place of the run queues, and is also the run's
// clock.
//
// A step is a safe point or a schedule point. Time stands still but for three things: it jumps to
// the next timer when nothing can run; it moves a millisecond for every 10,000 steps, so that a
// loop can wait for it; and the chooser may have it jump to the next timer although goroutines
// could run, as on a machine that stalls.
//
// If the chooser asks for it, a goroutine that spins counts as waiting. It is runnable to the
// runtime, but is kept out of the list until another turn of its loop could go otherwise.
#pragma once

#include <cstdint>
#include <deque>
#include <vector>

#include "runtime/sched/scheduler.h"
#include "tools/seeded/chooser.h"
#include "tools/seeded/real_time.h"
#include "tools/seeded/run_monitor.h"
#include "tools/seeded/seeded_host.h"
#include "vm/machine/exit_policy.h"

namespace minigo::tools {

// Long enough to trip a timeout that is part of a program's logic, and too short for one that only
// guards against a hang.
inline constexpr int64_t kDefaultLongestStall = 2 * runtime::kSecond;

struct SeededOptions {
  uint64_t seed = 0;
  // The monitor is told when input from outside is slow to come, and may give up.
  bool limits_waiting = false;
  // After main returns, the other goroutines run for as long as any can, up to kDrainSteps.
  bool drain = false;
  // How far, in all, the clock may jump while goroutines could run.
  int64_t longest_stall = kDefaultLongestStall;
};

class SeededPolicy final : public runtime::SchedulingPolicy,
                           public vm::ExitPolicy,
                           public runtime::Clock {
 public:
  static constexpr uint64_t kStepsPerMillisecond = 10'000;
  static constexpr uint64_t kStepsPerSlice = 10'000;
  static constexpr uint64_t kDrainSteps = 100'000;  // Observable ones.
  static constexpr uint64_t kStepsToFirstCollection = 100'000;

  struct Counts {
    uint64_t steps = 0;
    // The steps whose order could matter: those at which another goroutine could have run, and
    // those that pass control to another or to the clock.
    uint64_t observable_steps = 0;
    uint64_t preemptions = 0;
    uint64_t stalls = 0;
    int64_t stalled_for = 0;  // Nanoseconds, in all.
  };

  SeededPolicy(const SeededOptions& options, Chooser& chooser);

  // Makes a scheduler with these options follow this policy.
  void configure(runtime::SchedulerOptions& options);
  void set_monitor(RunMonitor& monitor) { monitor_ = &monitor; }
  void set_step_observer(StepObserver* observer) { step_observer_ = observer; }

  const Counts& counts() const { return counts_; }
  const Counts& counts_at_return() const { return counts_at_return_; }     // Of main.
  const std::deque<Candidate>& candidates() const { return candidates_; }  // By id.
  Candidates runnable() const { return runnable_; }
  bool is_preempting() const { return decided_ != nullptr; }
  bool waits_in_spin(const runtime::G& g) const;
  bool waits_for_outside() const { return waits_for_outside_; }
  bool main_has_returned() const override { return phase_ >= Phase::Draining; }
  bool is_draining() const { return phase_ == Phase::Draining; }
  bool drain_was_cut_short() const { return drain_was_cut_short_; }

  void jump_to_next_timer(runtime::M& m);

  RealTime& real_time() { return real_time_; }
  int64_t now() override;
  int64_t unix_now() override;

  void enqueue(runtime::M& m, runtime::G& g, runtime::Queue queue) override;
  runtime::Pick find_work(runtime::M& m) override;
  bool preempts(runtime::G& g) override;
  size_t pick_case(runtime::M& m, std::span<const uint32_t> ready) override;
  bool switches_before(runtime::G& g, const runtime::SyncOperation& operation) override;
  void before_write(runtime::G& g, const void* address, size_t bytes) override;
  runtime::Outcome before_exit(runtime::G& main) override;
  bool is_after_main() const override { return is_after_main_; }

 private:
  enum class Phase : uint8_t { Running, Returning, Draining, Drained };

  Candidate& candidate_of(runtime::G& g, runtime::G* parent = nullptr);
  Candidate& note_running(runtime::G& g);
  void add(runtime::M& m, runtime::G& g, bool has_yielded);
  void make_runnable(Candidate& candidate);
  runtime::G* choose(runtime::M& m);
  void begin_step(Candidate& candidate);
  bool starts_to_wait_in_spin(runtime::M& m, Candidate& candidate);
  void note_effect();
  void wake_spinners_with_news();
  void wake_all_spinners();
  bool has_spent_drain_budget() const;
  void step();
  bool can_stall(const runtime::P& p) const;
  Candidate* pick(const runtime::P& p, Candidate* running);
  bool check_between_turns(runtime::M& m);
  bool find_runnable(runtime::M& m);
  bool input_comes_before_timer(runtime::M& m);
  void wait_for_outside(runtime::M& m);
  void collect_if_due(runtime::M& m);
  void finish_draining(runtime::M& m);

  const SeededOptions options_;
  Chooser& chooser_;
  RunMonitor* monitor_ = &RunMonitor::plain();
  StepObserver* step_observer_ = nullptr;
  SpinDetector* spins_;  // May be null.
  SeededHost host_;
  RealTime real_time_;

  std::deque<Candidate> candidates_;  // By goroutine id. The clock is number zero.
  std::vector<Candidate*> runnable_;
  std::vector<Candidate*> spinners_;  // That count as waiting.
  Candidate* running_ = nullptr;
  Candidate* decided_ = nullptr;  // Picked at a schedule point, and not yet running.
  size_t picked_index_ = 0;
  uint64_t queued_ = 0;

  int64_t now_;
  int stalls_left_;

  Counts counts_;
  uint64_t slice_end_ = 0;
  uint64_t next_poll_step_ = 0;
  uint64_t next_collection_step_ = kStepsToFirstCollection;
  Counts counts_at_return_;
  Counts drain_budget_start_;
  bool drain_was_cut_short_ = false;
  bool is_after_main_ = false;
  Phase phase_ = Phase::Running;
  runtime::G* main_ = nullptr;

  // The real time that may be spent waiting on descriptors while timers are pending. Any input
  // resets it.
  static constexpr int64_t kInputWaitBudgetMilliseconds = 2000;
  int64_t input_wait_left_ = kInputWaitBudgetMilliseconds;
  bool waits_for_outside_ = false;
  bool has_waited_long_ = false;
};

}  // namespace minigo::tools
