#include "runtime/seeded/seeded_director.h"

#include <algorithm>
#include <limits>
#include <utility>

#include "runtime/sched/goroutine.h"

namespace minigo::runtime {
namespace {

constexpr int64_t kStartTime = kSecond;
constexpr int64_t kStartOf2000 = 946'684'800 * kSecond;
constexpr int kMostStalls = 16;

// A goroutine that ticks for ever is common, and should not take long to give up on.
constexpr uint64_t kStepsPerLateJump = 100;

// How long a run with a budget waits for input from outside before it counts as cut off.
constexpr int kPatienceMilliseconds = 20;

}  // namespace

// Seeds go in threes, one for each strategy. The first to stall is 9, so that a search reports a
// plainer way to fail if there is an easy one.
bool SeededDirector::stalls(uint64_t seed) { return seed / 3 % 4 == 3; }

SeededDirector::SeededDirector(const SeededOptions& options)
    : options_(options),
      strategy_(options.seed),
      actors_(1),
      now_(kStartTime),
      stalls_left_(stalls(options.seed) ? kMostStalls : 0),
      last_step_(options.step_budget == 0 ? std::numeric_limits<uint64_t>::max()
                                          : options.step_budget) {
  strategy_.admit(actors_.front());
}

void SeededDirector::direct(SchedulerOptions& options) {
  options.procs = kPretendedCpus;
  options.seed = options_.seed;
  options.clock = this;
  options.director = this;
}

int64_t SeededDirector::unix_now() {
  return std::min(now_ - kStartTime, kNever - kStartOf2000) + kStartOf2000;
}

Actor& SeededDirector::actor_of(G& g) {
  if (g.id >= actors_.size()) actors_.resize(g.id + 1);
  Actor& actor = actors_[g.id];
  if (std::exchange(actor.g, &g) == nullptr) strategy_.admit(actor);
  return actor;
}

void SeededDirector::add(G& g) {
  Actor& actor = actor_of(g);
  if (decided_ == nullptr) {
    actor.object = nullptr;
    if (&actor == running_) strategy_.demote(actor);
  }
  runnable_.push_back(&actor);
}

// Returns whether the running goroutine's time is up.
bool SeededDirector::step() {
  if (++steps_ % kStepsPerMillisecond != 0) return steps_ > last_step_;
  now_ = after(kMillisecond);
  return true;
}

bool SeededDirector::preempts(G&) { return step(); }

bool SeededDirector::switches_before(G& g, const void* object) {
  const P& p = *g.m->p;
  if (step() || p.timers.earliest() <= now_) return true;
  Actor& actor = actor_of(g);
  actor.object = object;
  if (runnable_.empty() && !can_stall(p)) return false;
  strategy_.advance(actor);
  Actor* next = pick(p, &actor);
  if (next != &actor) decided_ = next;
  return next != &actor;
}

bool SeededDirector::can_stall(const P& p) const {
  return stalls_left_ > 0 && p.timers.earliest() - now_ <= options_.longest_stall - stalled_for_;
}

// Leaves the pick among the runnable, at `picked_index_`, unless it is the clock or `running`.
Actor* SeededDirector::pick(const P& p, Actor* running) {
  const size_t count = runnable_.size();
  if (can_stall(p)) runnable_.push_back(&actors_.front());
  if (running != nullptr) runnable_.push_back(running);
  picked_index_ = strategy_.pick(runnable_, running != nullptr);
  Actor* picked = runnable_[picked_index_];
  runnable_.resize(count);
  return picked;
}

G* SeededDirector::choose(M& m) {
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
bool SeededDirector::find_runnable(M& m) {
  for (;;) {
    if (steps_ > last_step_ && phase_ != Phase::Drained) {
      ran_out_of_steps_ = true;
      if (!is_draining()) break;
      finish_draining(m);
    }
    if (phase_ == Phase::Drained) return !runnable_.empty();
    collect_if_due(m);
    if (m.scheduler.shutting_down()) return false;
    m.scheduler.run_timers(m, *m.p);
    const bool outside_matters = wake_readers(m, 0);
    if (!runnable_.empty()) return true;

    if (m.p->timers.earliest() != kNever) {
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
  m.scheduler.collect(m);  // A run that is cut off may still have leaked.
  m.scheduler.shut_down();
  return false;
}

// Leaks are found by collections, and a ticker may keep a run going that never allocates. This
// happens whether or not leaks are sought, so that seeking them changes nothing.
void SeededDirector::collect_if_due(M& m) {
  if (steps_ < next_collection_step_ || main_has_returned()) return;
  next_collection_step_ = 2 * steps_;
  if (m.scheduler.heap().gc_percent() >= 0) m.scheduler.collect(m);
}

void SeededDirector::jump_to_next_timer(M& m) {
  is_in_overtime_ = is_draining();
  now_ = std::max(now_, m.p->timers.earliest());
  m.scheduler.run_timers(m, *m.p);
}

// Returns whether any goroutine was waiting for a descriptor.
bool SeededDirector::wake_readers(M& m, int timeout_milliseconds) {
  Poller& poller = m.scheduler.poller();
  const bool polling = poller.has_waiters();
  if (!polling && awaited_.empty()) return false;
  awaited_.push_back({polling ? poller.file() : -1, POLLIN, 0});
  ::poll(awaited_.data(), awaited_.size(), timeout_milliseconds);
  if (awaited_.back().revents != 0) {
    for (GList gs = poller.poll(); !gs.empty();) ready(m, *gs.pop_front());
  }
  size_t kept = 0;
  for (size_t i = 0; i < awaiting_.size(); ++i) {
    if (awaited_[i].revents != 0) {
      ready(m, *awaiting_[i]);
    } else {
      awaited_[kept] = awaited_[i];
      awaiting_[kept++] = awaiting_[i];
    }
  }
  awaited_.resize(kept);
  awaiting_.resize(kept);
  return true;
}

// Gives a client outside a chance to beat a deadline, in real time. A program that only talks to
// itself loses at most the allowance, and its schedule is the same either way.
bool SeededDirector::input_comes_before_timer(M& m) {
  const int64_t wait = std::min((m.p->timers.earliest() - now_) / kMillisecond, allowance_left_);
  if (wait == 0 || options_.step_budget != 0 || is_draining()) return false;
  wake_readers(m, static_cast<int>(wait));
  allowance_left_ = runnable_.empty() ? allowance_left_ - wait : kAllowanceMilliseconds;
  return !runnable_.empty();
}

// Returns false if the run is to be cut off instead.
bool SeededDirector::wait_for_outside(M& m) {
  constexpr int kForEver = -1;
  wake_readers(m, kPatienceMilliseconds);
  if (!runnable_.empty() || options_.step_budget != 0) return !runnable_.empty();
  // A search would look for leaks now, so its replay must.
  if (!std::exchange(has_waited_long_, true)) {
    m.scheduler.collect(m);
  } else {
    wake_readers(m, kForEver);
  }
  return true;
}

Outcome SeededDirector::await_descriptor(G& g, int fd, short events) {
  awaited_.push_back({fd, events, 0});
  awaiting_.push_back(&g);
  return park(g, WaitReason::External);
}

Outcome SeededDirector::before_exit(G& main) {
  if (phase_ == Phase::Running) {
    phase_ = Phase::Returning;
    if (const Outcome outcome = schedule_point(main, nullptr); outcome.is_parked()) return outcome;
  }
  if (phase_ == Phase::Drained || !options_.drain) return Outcome::done();
  phase_ = Phase::Draining;
  main_ = &main;
  stalls_left_ = 0;
  last_step_ = steps_ + kDrainSteps;
  return park(main, WaitReason::None);
}

// From here on only the main goroutine runs, to end the program.
void SeededDirector::finish_draining(M& m) {
  phase_ = Phase::Drained;
  last_step_ = std::numeric_limits<uint64_t>::max();
  runnable_.clear();
  ready(m, *main_);
}

}  // namespace minigo::runtime
