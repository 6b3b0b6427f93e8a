#include "tools/seeded/seeded_policy.h"

#include <algorithm>
#include <limits>
#include <utility>

#include "runtime/sched/goroutine.h"
#include "runtime/sched/timers.h"

namespace minigo::tools {
namespace {

constexpr int64_t kStartTime = runtime::kSecond;
constexpr int64_t kStartOf2000 = 946'684'800 * runtime::kSecond;
constexpr int kMostStalls = 16;

// After main has returned, each jump of the clock costs this many steps. A goroutine that ticks for
// ever is common, and should use up the budget quickly.
constexpr uint64_t kStepsPerLateJump = 100;

// How long a run with a budget waits for input from outside before it counts as cut off.
constexpr int kInputTimeoutMilliseconds = 20;

}  // namespace

// Consecutive seeds take turns among the three strategies, and every fourth such group may stall
// the clock. The first that does is seed 9, so a search finds a failure with no stall first if one
// is easy.
bool SeededPolicy::stalls(uint64_t seed) { return seed / 3 % 4 == 3; }

SeededPolicy::SeededPolicy(const SeededOptions& options)
    : options_(options),
      strategy_(options.seed),
      candidates_(1),
      now_(kStartTime),
      stalls_left_(stalls(options.seed) ? kMostStalls : 0),
      last_step_(options.step_budget == 0 ? std::numeric_limits<uint64_t>::max()
                                          : options.step_budget) {
  strategy_.add(candidates_.front());
}

void SeededPolicy::configure(runtime::SchedulerOptions& options) {
  options.procs = SeededHost::kCpus;
  options.seed = options_.seed;
  options.clock = this;
  options.always_preempt = true;  // Each safe point is a step.
  options.start_sysmon = false;
  options.policy = this;
  options.host = &host_;
}

int64_t SeededPolicy::unix_now() {
  if (real_time_.is_on()) return real_time_.unix_now();
  return std::min(now_ - kStartTime, runtime::kNever - kStartOf2000) + kStartOf2000;
}

Candidate& SeededPolicy::candidate_of(runtime::G& g) {
  if (g.id >= candidates_.size()) candidates_.resize(g.id + 1);
  Candidate& candidate = candidates_[g.id];
  if (std::exchange(candidate.g, &g) == nullptr) strategy_.add(candidate);
  return candidate;
}

void SeededPolicy::enqueue(runtime::M& m, runtime::G& g, runtime::Queue) {
  emit(m, runtime::EventKind::QueueGlobal, &g);
  add(g);
}

runtime::Pick SeededPolicy::find_work(runtime::M& m) {
  while (runtime::G* g = m.scheduler.queues().take_global(m, 1)) add(*g);  // Woken from outside.
  return {choose(m), runtime::Source::Chosen};
}

void SeededPolicy::add(runtime::G& g) {
  Candidate& candidate = candidate_of(g);
  if (decided_ == nullptr) {
    candidate.object = nullptr;
    if (&candidate == running_) strategy_.demote(candidate);
  }
  runnable_.push_back(&candidate);
}

// Returns whether the running goroutine's time is up.
bool SeededPolicy::step() {
  if (++steps_ % kStepsPerMillisecond != 0) return steps_ > last_step_;
  now_ = after(real_time_.is_on() ? 0 : runtime::kMillisecond);
  return true;
}

bool SeededPolicy::preempts(runtime::G&) { return step(); }

bool SeededPolicy::switches_before(runtime::G& g, const void* object) {
  const runtime::P& p = *g.m->p;
  if (step() || p.timers.earliest() <= now_) return true;
  Candidate& candidate = candidate_of(g);
  candidate.object = object;
  if (runnable_.empty() && !can_stall(p)) return false;
  strategy_.advance(candidate);
  Candidate* next = pick(p, &candidate);
  if (next != &candidate) decided_ = next;
  return next != &candidate;
}

bool SeededPolicy::can_stall(const runtime::P& p) const {
  return stalls_left_ > 0 && !real_time_.is_on() &&
         p.timers.earliest() - now_ <= options_.longest_stall - stalled_for_;
}

// Asks the strategy to pick among the runnable goroutines, `running` if that is set, and the clock
// if it may stall. A runnable one stays in the list, at `picked_index_`.
Candidate* SeededPolicy::pick(const runtime::P& p, Candidate* running) {
  const size_t count = runnable_.size();
  if (can_stall(p)) runnable_.push_back(&candidates_.front());
  if (running != nullptr) runnable_.push_back(running);
  picked_index_ = strategy_.pick(runnable_, running != nullptr);
  Candidate* picked = runnable_[picked_index_];
  runnable_.resize(count);
  return picked;
}

runtime::G* SeededPolicy::choose(runtime::M& m) {
  running_ = nullptr;
  for (;;) {
    Candidate* next = std::exchange(decided_, nullptr);
    if (next == nullptr) {
      if (!find_runnable(m)) return nullptr;
      next = pick(*m.p, nullptr);
    }
    if (next->g != nullptr) {
      runnable_[picked_index_] = runnable_.back();
      runnable_.pop_back();
      running_ = next;
      return next->g;
    }
    --stalls_left_;
    stalled_for_ += m.p->timers.earliest() - now_;
    jump_to_next_timer(m);
    strategy_.add(*next);
  }
}

// Returns false if no goroutine will run again.
bool SeededPolicy::find_runnable(runtime::M& m) {
  for (;;) {
    if (steps_ > last_step_ && phase_ != Phase::Drained) {
      ran_out_of_steps_ = true;
      if (!is_draining()) break;
      finish_draining(m);
    }
    if (phase_ == Phase::Drained) return !runnable_.empty();
    collect_if_due(m);
    if (m.scheduler.shutting_down()) return false;
    run_timers(m, *m.p);
    const bool outside_matters = host_.wake_ready(m, 0);
    if (!runnable_.empty()) return true;

    if (m.p->timers.earliest() != runtime::kNever) {
      steps_ += is_draining() ? kStepsPerLateJump : 1;
      if (real_time_.sets_pace() && !is_draining()) {
        RealTime::wait(m, host_, m.p->timers.earliest() - now());
        if (runnable_.empty() && !real_time_.is_on()) jump_to_next_timer(m);
      } else if (!outside_matters || !input_comes_before_timer(m)) {
        jump_to_next_timer(m);
      }
    } else if (is_draining()) {
      finish_draining(m);
    } else if (!outside_matters) {
      return false;
    } else if (!wait_for_outside(m)) {
      ran_out_of_steps_ = true;
      break;
    }
  }
  m.scheduler.collector().collect(m);  // A run that is cut off may still have leaked.
  m.scheduler.shut_down();
  return false;
}

// Leaks are found by collections, and a ticker may keep a run going that never allocates. This
// happens whether or not leaks are sought, so that seeking them changes nothing.
void SeededPolicy::collect_if_due(runtime::M& m) {
  if (steps_ < next_collection_step_ || main_has_returned()) return;
  next_collection_step_ = 2 * steps_;
  if (m.scheduler.heap().gc_percent() >= 0) m.scheduler.collector().collect(m);
}

void SeededPolicy::jump_to_next_timer(runtime::M& m) {
  is_after_main_ = is_draining();
  now_ = std::max(now_, m.p->timers.earliest());
  run_timers(m, *m.p);
}

// Before the clock jumps to a timer, waits that long in real time for input from another process. A
// program that only talks to itself wastes at most kInputWaitBudgetMilliseconds, and its schedule
// is the same either way.
bool SeededPolicy::input_comes_before_timer(runtime::M& m) {
  const int64_t wait =
      std::min((m.p->timers.earliest() - now_) / runtime::kMillisecond, input_wait_left_);
  if (wait == 0 || options_.step_budget != 0 || is_draining()) return false;
  host_.wake_ready(m, static_cast<int>(wait));
  input_wait_left_ = runnable_.empty() ? input_wait_left_ - wait : kInputWaitBudgetMilliseconds;
  return !runnable_.empty();
}

// Returns false if the run is to be cut off instead.
bool SeededPolicy::wait_for_outside(runtime::M& m) {
  constexpr int kForEver = -1;
  host_.wake_ready(m, kInputTimeoutMilliseconds);
  if (!runnable_.empty() || options_.step_budget != 0) return !runnable_.empty();
  // A search would look for leaks now, so its replay must.
  if (!std::exchange(has_waited_long_, true)) {
    m.scheduler.collector().collect(m);
  } else {
    host_.wake_ready(m, kForEver);
  }
  return true;
}

runtime::Outcome SeededPolicy::before_exit(runtime::G& main) {
  if (phase_ == Phase::Running) {
    phase_ = Phase::Returning;
    if (const runtime::Outcome outcome = schedule_point(main, nullptr); outcome.is_parked())
      return outcome;
  }
  if (phase_ == Phase::Drained || !options_.drain) return runtime::Outcome::done();
  phase_ = Phase::Draining;
  main_ = &main;
  stalls_left_ = 0;
  last_step_ = steps_ + kDrainSteps;
  return park(main, runtime::WaitReason::None);
}

// From here on only the main goroutine runs, to end the program.
void SeededPolicy::finish_draining(runtime::M& m) {
  phase_ = Phase::Drained;
  last_step_ = std::numeric_limits<uint64_t>::max();
  runnable_.clear();
  ready(m, *main_);
}

}  // namespace minigo::tools
