#include "runtime/sched/sysmon.h"

#include <algorithm>
#include <cstdio>
#include <system_error>

#include "runtime/sched/scheduler.h"
#include "runtime/sched/syscall.h"

namespace minigo::runtime {
namespace {

constexpr int64_t kShortestPause = 20 * kMicrosecond;
constexpr int64_t kLongestPause = 10 * kMillisecond;
constexpr int kRoundsBeforeSlowing = 50;

}  // namespace

void Sysmon::join() {
  note_.wake();
  if (thread_.joinable()) thread_.join();
}

void Sysmon::start() {
  const SchedulerOptions& options = scheduler_.options();
  SchedulerLock lock = scheduler_.lock();
  if (is_started_.exchange(true) || scheduler_.shutting_down()) return;
  if (!options.start_threads || !options.start_sysmon) return;
  try {
    thread_ = std::thread(&Sysmon::run, this);
  } catch (const std::system_error&) {
    const int limit = static_cast<int>(scheduler_.threads().all(lock).size());
    lock.unlock();
    scheduler_.executor().on_thread_exhaustion(limit);
  }
}

void Sysmon::run() {
  int64_t pause = kShortestPause;
  int quiet_rounds = 0;
  while (!scheduler_.shutting_down()) {
    const int64_t now = scheduler_.clock().now();
    print_trace_if_due(now);
    procs_updater_.look_if_due(now);
    if (inspect(now)) {
      quiet_rounds = 0;
      pause = kShortestPause;
    } else if (quiet_rounds < kRoundsBeforeSlowing) {
      ++quiet_rounds;
    } else {
      pause = std::min(2 * pause, kLongestPause);
    }
    if (scheduler_.collector().workers().ask_for_share(now) || scavenger_.work(now)) {
      pause = std::min(pause, kMillisecond);
    }
    if (pause == kLongestPause && sleep_while_idle(now)) pause = kShortestPause;
    note_.sleep_for(next_trace_ == 0 ? pause : std::min(pause, next_trace_ - now));
  }
}

// With every P idle there is nothing to watch, until somebody takes one.
bool Sysmon::sleep_while_idle(int64_t now) {
  PTable& ps = scheduler_.ps();
  if (next_trace_ != 0 || !ps.all_idle()) return false;
  {
    const SchedulerLock lock = scheduler_.lock();
    if (!ps.all_idle() || scheduler_.shutting_down()) return false;
    ps.wake_on_take(lock, note_);
  }
  return note_.sleep_for(scavenger_.time_until_work(now));
}

bool Sysmon::Observation::unchanged(uint64_t current, int64_t now) {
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
  const uint64_t slice = uint64_t{p.restart_tick.get()} << 32 | p.tick.get();
  const bool slice_over =
      watch.slice.unchanged(slice, now) && now - watch.slice.since >= kTimeSlice;
  if (slice_over) p.preempt.fetch_or(P::kSliceOver);
  if (status != PStatus::Syscall) return false;

  if (!watch.syscall.unchanged(p.syscall_tick.get(), now) && !slice_over) return false;
  // A hand-off is not worth a thread while nothing needs this P.
  const bool others_are_free = scheduler_.ps().idle_count() + scheduler_.spinners().count() > 0;
  if (p.run_queue.empty() && others_are_free && now - watch.syscall.since < kTimeSlice) {
    return false;
  }
  if (!retake_p(scheduler_, p)) return false;
  scheduler_.threads().hand_off(p);
  return true;
}

void Sysmon::poll_if_neglected(int64_t now) {
  const PollingThread& polling = scheduler_.polling_thread();
  if (!polls_.unchanged(polling.poll_count(), now) || now - polls_.since < kTimeSlice) return;
  if (!polling.has_unwatched_descriptors()) return;
  polls_.since = now;
  scheduler_.threads().suspend_deadlock_check();
  scheduler_.queues().inject(nullptr, scheduler_.poll_source().poll());
  scheduler_.threads().resume_deadlock_check();
}

void Sysmon::print_trace_if_due(int64_t now) {
  const int64_t interval = scheduler_.options().trace_interval;
  if (interval == 0 || now < next_trace_) return;
  next_trace_ = now + interval;
  std::fprintf(stderr, "%s\n", scheduler_.trace_line().c_str());
}

}  // namespace minigo::runtime
