// The scheduling policy of a run that depends on nothing but its seed. It keeps the runnable
// goroutines in a list of its own, in place of the run queues, and is also the run's clock.
//
// A step is a safe point or a schedule point. Time stands still but for three things: it jumps to
// the next timer when nothing can run; it moves a millisecond for every 10,000 steps, so that a
// loop can wait for it; and on one seed in four it may jump to the next timer although goroutines
// could run, as on a machine that stalls.
#pragma once

#include <cstdint>
#include <deque>
#include <vector>

#include "runtime/sched/scheduler.h"
#include "tools/seeded/real_time.h"
#include "tools/seeded/seeded_host.h"
#include "tools/seeded/strategy.h"
#include "vm/machine/exit_policy.h"

namespace minigo::tools {

inline constexpr int64_t kDefaultLongestStall = 60 * runtime::kSecond;

struct SeededOptions {
  uint64_t seed = 0;
  // The scheduler is shut down after this many steps, or if only input from outside could end the
  // wait. Zero is no limit.
  uint64_t step_budget = 0;
  // After main returns, the other goroutines run for as long as any can, up to kDrainSteps.
  bool drain = false;
  // How far, in all, the clock may jump while goroutines could run.
  int64_t longest_stall = kDefaultLongestStall;
  NetworkOptions network = {};
};

class SeededPolicy final : public runtime::SchedulingPolicy,
                           public vm::ExitPolicy,
                           public runtime::Clock {
 public:
  static constexpr uint64_t kStepsPerMillisecond = 10'000;
  static constexpr uint64_t kDrainSteps = 100'000;
  static constexpr uint64_t kStepsToFirstCollection = 100'000;

  static bool stalls(uint64_t seed);

  explicit SeededPolicy(const SeededOptions& options);

  // Makes a scheduler with these options follow this policy.
  void configure(runtime::SchedulerOptions& options);

  const Strategy& strategy() const { return strategy_; }
  bool ran_out_of_steps() const { return ran_out_of_steps_; }  // Before or after main returned.
  bool main_has_returned() const override { return phase_ >= Phase::Draining; }
  bool is_draining() const { return phase_ == Phase::Draining; }
  int64_t stalled_for() const { return stalled_for_; }  // Nanoseconds, in all.

  RealTime& real_time() { return real_time_; }
  int64_t now() override { return now_ = real_time_.now(now_); }
  int64_t unix_now() override;

  void enqueue(runtime::M& m, runtime::G& g, runtime::Queue) override;
  runtime::Pick find_work(runtime::M& m) override;
  bool preempts(runtime::G& g) override;
  bool switches_before(runtime::G& g, const void* object) override;
  runtime::Outcome before_exit(runtime::G& main) override;
  bool is_after_main() const override { return is_after_main_; }

 private:
  enum class Phase : uint8_t { Running, Returning, Draining, Drained };

  Candidate& candidate_of(runtime::G& g);
  void add(runtime::G& g);
  runtime::G* choose(runtime::M& m);
  bool step();
  bool can_stall(const runtime::P& p) const;
  Candidate* pick(const runtime::P& p, Candidate* running);
  bool find_runnable(runtime::M& m);
  void jump_to_next_timer(runtime::M& m);
  bool input_comes_before_timer(runtime::M& m);
  bool wait_for_outside(runtime::M& m);
  void collect_if_due(runtime::M& m);
  void finish_draining(runtime::M& m);

  const SeededOptions options_;
  Strategy strategy_;
  SeededHost host_;
  RealTime real_time_;

  std::deque<Candidate> candidates_;  // By goroutine id. The clock is number zero.
  std::vector<Candidate*> runnable_;
  Candidate* running_ = nullptr;
  Candidate* decided_ = nullptr;  // Picked at a schedule point, and not yet running.
  size_t picked_index_ = 0;

  int64_t now_;
  int stalls_left_;
  int64_t stalled_for_ = 0;

  uint64_t steps_ = 0;
  uint64_t last_step_;
  uint64_t next_collection_step_ = kStepsToFirstCollection;
  bool ran_out_of_steps_ = false;
  bool is_after_main_ = false;
  Phase phase_ = Phase::Running;
  runtime::G* main_ = nullptr;

  // The real time that may be spent waiting on descriptors while timers are pending. Any input
  // resets it.
  static constexpr int64_t kInputWaitBudgetMilliseconds = 2000;
  int64_t input_wait_left_ = kInputWaitBudgetMilliseconds;
  bool has_waited_long_ = false;
};

}  // namespace minigo::tools
