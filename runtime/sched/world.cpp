#include "runtime/sched/world.h"

#include <algorithm>
#include <utility>

#include "runtime/sched/scheduler.h"
#include "runtime/sched/syscall.h"

namespace minigo::runtime {

void World::stop(M& m) {
  while (!try_stop(m)) {
  }
}

bool World::try_stop(M& m, bool waits_for_bulk_work) {
  PTable& ps = scheduler_.ps();
  SchedulerLock lock = scheduler_.lock();
  if (is_stopping_) {
    wait_for_start(m, lock);
    return false;
  }
  is_stopping_ = true;
  waits_for_bulk_work_ = waits_for_bulk_work;
  const int64_t asked_at = scheduler_.clock().now();
  ps_to_stop_ = ps.procs();
  stop_p(lock, *m.p);
  while (P* idle = ps.take_idle(lock)) stop_p(lock, *idle);
  for (int id = 0; id < ps.procs(); ++id) {
    ps[id].preempt.fetch_or(P::kStopWorld);
    if (retake_p(scheduler_, ps[id])) stop_p(lock, ps[id]);
    stop_if_in_bulk_work(lock, ps[id]);
  }
  lock.unlock();
  all_stopped_.spin_then_sleep();
  pause_times_.begin(asked_at, scheduler_.clock().now());
  return true;
}

void World::stop_p(const SchedulerLock&, P& p) {
  p.status.store(PStatus::Stopped);
  if (--ps_to_stop_ == 0) all_stopped_.wake();
}

void World::stop_if_in_bulk_work(const SchedulerLock& lock, P& p) {
  PStatus expected = PStatus::Bulk;
  if (waits_for_bulk_work_ || !p.status.compare_exchange_strong(expected, PStatus::Stopped)) return;
  p.stopped_in_bulk = true;
  stop_p(lock, p);
}

// Whoever stops the world raises the flag and then reads the status, so one of us sees the other.
void World::begin_bulk_work(M& m) {
  m.p->status.store(PStatus::Bulk);
  if ((m.p->preempt.load() & P::kStopWorld) == 0) return;
  const SchedulerLock lock = scheduler_.lock();
  if (is_stopping_) stop_if_in_bulk_work(lock, *m.p);
}

void World::end_bulk_work(M& m) {
  for (PStatus expected = PStatus::Bulk;
       !m.p->status.compare_exchange_strong(expected, PStatus::Running); expected = PStatus::Bulk) {
    SchedulerLock lock = scheduler_.lock();
    if (std::exchange(m.p->stopped_in_bulk, false)) return sleep_until_start(m, lock);
  }
  scheduler_.collector().roots().scan_before_running(m, *m.g);
}

bool World::wait_if_stopping(M& m) {
  SchedulerLock lock = scheduler_.lock();
  if (!is_stopping_) return false;
  wait_for_start(m, lock);
  return true;
}

// Afterwards `m` has a P, unless it has no G and GOMAXPROCS has shrunk.
void World::wait_for_start(M& m, SchedulerLock& lock) {
  if (m.spinning) scheduler_.spinners().stop(m);
  stop_p(lock, *m.p);
  sleep_until_start(m, lock);
}

void World::sleep_until_start(M& m, SchedulerLock& lock) {
  release_p(m).stopped_m = &m;
  lock.unlock();
  scheduler_.threads().sleep_until_woken(m, ThreadPool::Sleep::UntilResumed);
  if (m.g == nullptr) return;
  if (m.p == nullptr) scheduler_.threads().wait_for_turn(m);
  scheduler_.collector().roots().scan_before_running(m, *m.g);
}

void World::start(M& m) {
  pause_times_.end(scheduler_.clock().now());
  PTable& ps = scheduler_.ps();
  std::vector<M*> stopped;
  std::vector<P*> with_work;
  SchedulerLock lock = scheduler_.lock();
  is_stopping_ = false;
  for (int id = ps.created() - 1; id >= 0; --id) {
    P& each = ps[id];
    if (!scheduler_.shutting_down()) each.preempt.fetch_and(~P::kStopWorld);
    const bool usable = id < ps.procs() && &each != m.p;
    if (std::exchange(each.stopped_in_bulk, false)) {
      each.status.store(PStatus::Bulk);
    } else if (M* waiting = std::exchange(each.stopped_m, nullptr)) {
      waiting->next_p = usable ? &each : nullptr;
      waiting->is_resumed = true;
      stopped.push_back(waiting);
    } else if (usable && each.run_queue.empty() && !scheduler_.shutting_down()) {
      ps.push_idle(lock, each);
    } else if (usable) {
      with_work.push_back(&each);
    }
  }
  m.p->status.store(PStatus::Running);
  lock.unlock();
  for (M* waiting : stopped) waiting->note.wake();
  for (P* each : with_work) scheduler_.threads().hand_off(*each);
  if (scheduler_.work_finder().has_unattended_work() ||
      scheduler_.polling_thread().has_unwatched_descriptors()) {
    scheduler_.spinners().wake_p();
  }
  if (m.g != nullptr) scheduler_.collector().roots().scan_before_running(m, *m.g);
}

void World::interrupt(G& g) {
  g.interrupted = true;
  for (int id = 0; id < scheduler_.procs(); ++id) scheduler_.p(id).flag_if_interrupted(g);
}

int World::set_procs(M& m, int procs) {
  procs = std::min(procs, PTable::kMaxProcs);
  if (procs <= 0 || procs == scheduler_.procs()) return scheduler_.procs();
  // An M in bulk work must find its own P again, so this stop waits for it.
  while (!try_stop(m, true)) {
  }
  const int previous = scheduler_.procs();
  resize(m, procs);
  start(m);
  return previous;
}

void World::try_set_procs(M& m, int procs, const std::function<bool()>& is_still_wanted) {
  if (!try_stop(m, true)) return;
  if (is_still_wanted()) resize(m, procs);
  start(m);
}

void World::resize(M& m, int procs) {
  PTable& ps = scheduler_.ps();
  const int previous = ps.procs();
  emit(m, EventKind::Resize, nullptr, nullptr, procs);
  if (m.p->id >= procs) {
    release_p(m);
    acquire_p(m, ps[0]);
  }
  for (int id = procs; id < previous; ++id) remove_p(m, ps[id]);
  const SchedulerLock lock = scheduler_.lock();
  ps.set_procs(lock, procs);
  scheduler_.collector().set_barriers();
  if (scheduler_.shutting_down()) {
    for (int id = previous; id < procs; ++id) ps[id].preempt.fetch_or(P::kStopWorld);
  }
}

// Its Gs go to the head of the global queue, in their order, and its timers to the caller's P.
void World::remove_p(M& m, P& p) {
  GList gs;
  if (G* next = p.run_queue.take_runnext()) gs.push_back(*next);
  while (G* g = p.run_queue.pop()) gs.push_back(*g);
  for (G* g = gs.front(); g != nullptr; g = g->link) emit(m, EventKind::QueueGlobal, g);
  while (const auto entry = p.timers.pop_due(kNever - 1)) {
    m.p->barrier.keep(entry->timer);
    m.p->timers.add(*entry);
  }
  p.cache.flush();
  p.status.store(PStatus::Dead);
  scheduler_.queues().prepend_global(scheduler_.lock(), gs);
}

}  // namespace minigo::runtime
