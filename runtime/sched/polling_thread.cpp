#include "runtime/sched/polling_thread.h"

#include "runtime/sched/scheduler.h"
#include "runtime/sched/timers.h"

namespace minigo::runtime {

bool PollingThread::has_unwatched_timer() const {
  const int64_t until = wakes_at_.load();
  return earliest_timer(scheduler_) < (until == 0 ? kNever : until);
}

std::optional<GList> PollingThread::wait(M& m) {
  const std::optional<int64_t> until = claim();
  if (!until) return std::nullopt;
  emit(m, EventKind::ThreadPoll);
  source_.sleep(*until == kNever ? kNever : *until - scheduler_.clock().now());
  const GList ready = poll();
  wakes_at_.store(0);
  return ready;
}

GList PollingThread::poll() {
  poll_count_.fetch_add(1, std::memory_order_relaxed);
  return source_.poll();
}

// Returns the time to sleep until. The role is claimed before the timers are read, so that whoever
// adds one meanwhile sees that there is a thread to interrupt.
std::optional<int64_t> PollingThread::claim() {
  for (;;) {
    const int64_t earliest = earliest_timer(scheduler_);
    if (earliest == kNever && !source_.has_waiters()) return std::nullopt;
    int64_t other_wakes_at = 0;
    if (!wakes_at_.compare_exchange_strong(other_wakes_at, kNever)) {
      if (earliest < other_wakes_at) source_.interrupt();
      return std::nullopt;
    }
    const int64_t until = earliest_timer(scheduler_);
    if (!scheduler_.shutting_down() && (until != kNever || source_.has_waiters())) {
      wakes_at_.store(until);
      return until;
    }
    wakes_at_.store(0);
    if (scheduler_.shutting_down()) return std::nullopt;
  }
}

void PollingThread::wake() {
  if (exists()) source_.interrupt();
}

void PollingThread::wake_if_later_than(int64_t when) {
  if (when < wakes_at_.load()) source_.interrupt();
}

void PollingThread::ensure_awake_at(int64_t when) {
  const int64_t until = wakes_at_.load();
  if (until == 0) {
    scheduler_.spinners().wake_p();
  } else if (when < until) {
    source_.interrupt();
  }
}

}  // namespace minigo::runtime
