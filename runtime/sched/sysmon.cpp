#include "runtime/sched/sysmon.h"

#include <algorithm>
#include <cstdio>

#include "runtime/sched/scheduler.h"

namespace minigo::runtime {
namespace {

constexpr int64_t kShortestPause = 20 * kMicrosecond;
constexpr int64_t kLongestPause = 10 * kMillisecond;
constexpr int kRoundsBeforeSlowing = 50;

}  // namespace

Sysmon::~Sysmon() {
  wake();
  if (thread_.joinable()) thread_.join();
}

void Sysmon::start() { thread_ = std::thread(&Sysmon::run, this); }

void Sysmon::run() {
  int64_t pause = kShortestPause;
  int quiet_rounds = 0;
  while (!scheduler_.shutting_down()) {
    const int64_t now = scheduler_.clock().now();
    print_trace_if_due(now);
    if (inspect(now)) {
      quiet_rounds = 0;
      pause = kShortestPause;
    } else if (quiet_rounds < kRoundsBeforeSlowing) {
      ++quiet_rounds;
    } else {
      pause = std::min(2 * pause, kLongestPause);
    }
    if (pause == kLongestPause && doze_while_idle()) pause = kShortestPause;
    note_.sleep_for(next_trace_ == 0 ? pause : std::min(pause, next_trace_ - now));
  }
}

// With every P idle there is nothing to watch, until somebody takes one.
bool Sysmon::doze_while_idle() {
  if (next_trace_ != 0 || scheduler_.idle_p_count() != scheduler_.procs()) return false;
  {
    const Scheduler::Lock lock(scheduler_.mutex_);
    if (scheduler_.idle_p_count() != scheduler_.procs() || scheduler_.shutting_down()) return false;
    scheduler_.sysmon_dozing_ = true;
  }
  note_.sleep();
  return true;
}

bool Sysmon::Sighting::unchanged(uint64_t current, int64_t now) {
  if (current == count) return true;
  *this = {current, now};
  return false;
}

bool Sysmon::inspect(int64_t now) {
  poll_if_neglected(now);
  watches_.resize(scheduler_.procs());
  bool took = false;
  for (size_t id = 0; id < watches_.size(); ++id) {
    took |= inspect(scheduler_.p(static_cast<int>(id)), watches_[id], now);
  }
  return took;
}

bool Sysmon::inspect(P& p, Watch& watch, int64_t now) {
  const PStatus status = p.status.load();
  if (status == PStatus::Idle || status == PStatus::Dead) return false;
  const uint64_t slice = uint64_t{p.owner_tick.get()} << 32 | p.tick.get();
  const bool slice_over =
      watch.slice.unchanged(slice, now) && now - watch.slice.since >= kTimeSlice;
  if (slice_over) p.preempt.fetch_or(P::kSliceOver);
  if (status != PStatus::Syscall) return false;

  if (!watch.syscall.unchanged(p.syscall_tick.get(), now) && !slice_over) return false;
  // A hand-off is not worth a thread while nothing needs this P.
  const bool others_are_free = scheduler_.idle_p_count() + scheduler_.spinning_count_.load() > 0;
  if (p.run_queue.empty() && others_are_free && now - watch.syscall.since < kTimeSlice) {
    return false;
  }
  if (!scheduler_.retake(p)) return false;
  scheduler_.hand_off(p);
  return true;
}

void Sysmon::poll_if_neglected(int64_t now) {
  if (!polls_.unchanged(scheduler_.polls_.load(), now) || now - polls_.since < kTimeSlice) return;
  if (!scheduler_.poller_.has_waiters() || scheduler_.poll_until_.load() != 0) return;
  polls_.since = now;
  // Between the poller and a run queue the Gs are nowhere, which must not look like a deadlock.
  Scheduler::Lock lock(scheduler_.mutex_);
  ++scheduler_.outside_waiters_;
  lock.unlock();
  scheduler_.inject(nullptr, scheduler_.poller_.poll());
  lock.lock();
  --scheduler_.outside_waiters_;
  scheduler_.check_deadlock(lock);
}

void Sysmon::print_trace_if_due(int64_t now) {
  const int64_t interval = scheduler_.options_.trace_interval;
  if (interval == 0 || now < next_trace_) return;
  next_trace_ = now + interval;
  std::fprintf(stderr, "%s\n", scheduler_.trace_line().c_str());
}

}  // namespace minigo::runtime
