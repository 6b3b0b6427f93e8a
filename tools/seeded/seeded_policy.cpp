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

// A goroutine that ticks for ever is common, and should not take long to give up on.
constexpr uint64_t kStepsPerLateJump = 100;

// How long a run with a budget waits for input from outside before it counts as cut off.
constexpr int kInputTimeoutMilliseconds = 20;

}  // namespace

// Seeds go in threes, one for each strategy. The first to stall is 9, so that a search reports a
// plainer way to fail if there is an easy one.
bool SeededPolicy::stalls(uint64_t seed) { return seed / 3 % 4 == 3; }

SeededPolicy::SeededPolicy(const SeededOptions& options)
    : options_(options),
      strategy_(options.seed),
      actors_(1),
      now_(kStartTime),
      stalls_left_(stalls(options.seed) ? kMostStalls : 0),
      last_step_(options.step_budget == 0 ? std::numeric_limits<uint64_t>::max()
                                          : options.step_budget) {
  strategy_.admit(actors_.front());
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
  return std::min(now_ - kStartTime, runtime::kNever - kStartOf2000) + kStartOf2000;
}

Actor& SeededPolicy::actor_of(runtime::G& g) {
  if (g.id >= actors_.size()) actors_.resize(g.id + 1);
  Actor& actor = actors_[g.id];
  if (std::exchange(actor.g, &g) == nullptr) strategy_.admit(actor);
  return actor;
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
  Actor& actor = actor_of(g);
  if (decided_ == nullptr) {
    actor.object = nullptr;
    if (&actor == running_) strategy_.demote(actor);
  }
  runnable_.push_back(&actor);
}

// Returns whether the running goroutine's time is up.
bool SeededPolicy::step() {
  if (++steps_ % kStepsPerMillisecond != 0) return steps_ > last_step_;
  now_ = after(runtime::kMillisecond);
  return true;
}

bool SeededPolicy::preempts(runtime::G&) { return step(); }

bool SeededPolicy::switches_before(runtime::G& g, const void* object) {
  const runtime::P& p = *g.m->p;
  if (step() || p.timers.earliest() <= now_) return true;
  Actor& actor = actor_of(g);
  actor.object = object;
  if (runnable_.empty() && !can_stall(p)) return false;
  strategy_.advance(actor);
  Actor* next = pick(p, &actor);
  if (next != &actor) decided_ = next;
  return next != &actor;
}

bool SeededPolicy::can_stall(const runtime::P& p) const {
  return stalls_left_ > 0 && p.timers.earliest() - now_ <= options_.longest_stall - stalled_for_;
}

// Leaves the pick among the runnable, at `picked_index_`, unless it is the clock or `running`.
Actor* SeededPolicy::pick(const runtime::P& p, Actor* running) {
  const size_t count = runnable_.size();
  if (can_stall(p)) runnable_.push_back(&actors_.front());
  if (running != nullptr) runnable_.push_back(running);
  picked_index_ = strategy_.pick(runnable_, running != nullptr);
  Actor* picked = runnable_[picked_index_];
  runnable_.resize(count);
  return picked;
}

runtime::G* SeededPolicy::choose(runtime::M& m) {
  running_ = nullptr;
  for (;;) {
    Actor* next = std::exchange(decided_, nullptr);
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
    strategy_.admit(*next);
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
      if (!outside_matters || !input_comes_before_timer(m)) jump_to_next_timer(m);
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

// Gives a client outside a chance to beat a deadline, in real time. A program that only talks to
// itself loses at most the allowance, and its schedule is the same either way.
bool SeededPolicy::input_comes_before_timer(runtime::M& m) {
  const int64_t wait =
      std::min((m.p->timers.earliest() - now_) / runtime::kMillisecond, allowance_left_);
  if (wait == 0 || options_.step_budget != 0 || is_draining()) return false;
  host_.wake_ready(m, static_cast<int>(wait));
  allowance_left_ = runnable_.empty() ? allowance_left_ - wait : kAllowanceMilliseconds;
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
