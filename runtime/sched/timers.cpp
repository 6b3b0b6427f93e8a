// How timers get run: by their own P whenever it schedules, or else by the M in the poller.
#include <algorithm>

#include "runtime/sched/goroutine.h"
#include "runtime/sched/scheduler.h"

namespace minigo::runtime {

void fire_timer(M& m, const TimerHeap::Entry& due, int64_t now) {
  if (due.timer != nullptr) return due.timer->fire(m, *due.timer, now);
  emit(m, EventKind::TimerFire, due.sleeper);
  ready(m, *due.sleeper);
}

void Scheduler::add_timer(M& m, TimerHeap::Entry entry) {
  entry.when = std::max<int64_t>(entry.when, 1);
  if (entry.timer != nullptr) ensure_sysmon();  // It may fall due while its P is in a long loop.
  if (!m.p->timers.add(entry)) return;
  // A sleeper's M that has nothing else to run is on its way to the poller itself.
  if (entry.sleeper == nullptr || !m.p->run_queue.empty() || has_global_work()) {
    watch_timer(entry.when);
  }
}

void Scheduler::watch_timer(int64_t when) {
  const int64_t until = poll_until_.load();
  if (until == 0) {
    wake_p();
  } else if (when < until) {
    poller_.interrupt();
  }
}

// What the timers of `p` wake goes to the P of `m`. Returns whether any was due.
bool Scheduler::run_timers(M& m, P& p) {
  if (p.timers.earliest() == kNever) return false;
  const int64_t now = clock_.now();
  bool ran = false;
  while (const auto due = p.timers.pop_due(now)) {
    ran = true;
    fire_timer(m, *due, now);
  }
  return ran;
}

int64_t Scheduler::earliest_timer() const {
  int64_t earliest = kNever;
  for (int id = 0; id < procs(); ++id) earliest = std::min(earliest, p(id).timers.earliest());
  return earliest;
}

}  // namespace minigo::runtime
