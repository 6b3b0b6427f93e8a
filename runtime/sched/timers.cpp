#include "runtime/sched/timers.h"

#include <algorithm>

#include "runtime/sched/goroutine.h"
#include "runtime/sched/scheduler.h"

namespace minigo::runtime {

void fire_timer(M& m, const TimerHeap::Entry& due, int64_t now) {
  m.p->barrier.keep(due.timer);  // Its heap may have been the only way to it.
  if (due.timer != nullptr) return due.timer->fire(m, *due.timer, now);
  emit(m, EventKind::TimerFire, due.sleeper);
  ready(m, *due.sleeper);
}

void add_timer(M& m, TimerHeap::Entry entry) {
  Scheduler& scheduler = m.scheduler;
  entry.when = std::max<int64_t>(entry.when, 1);
  // A timer may fall due while its P is in a long loop, and a program that waits may last long
  // enough for its CPUs to change.
  scheduler.sysmon().ensure_started();
  if (!m.p->timers.add(entry)) return;
  // A sleeper's M that has nothing else to run is about to become the polling thread itself.
  if (entry.sleeper == nullptr || !m.p->run_queue.empty() || scheduler.queues().has_global_work()) {
    scheduler.polling_thread().ensure_awake_at(entry.when);
  }
}

bool run_timers(M& m, P& p) {
  if (p.timers.earliest() == kNever) return false;
  const int64_t now = m.scheduler.clock().now();
  bool ran = false;
  while (const auto due = p.timers.pop_due(now)) {
    ran = true;
    fire_timer(m, *due, now);
  }
  return ran;
}

int64_t earliest_timer(const Scheduler& scheduler) {
  int64_t earliest = kNever;
  for (int id = 0; id < scheduler.procs(); ++id) {
    earliest = std::min(earliest, scheduler.p(id).timers.earliest());
  }
  return earliest;
}

}  // namespace minigo::runtime
