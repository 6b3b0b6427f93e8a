// Stopping the world, and changing the number of Ps while it is stopped.
//
// A running P stops at its next safe point. Its M waits right there and gets the same P back, so a
// collection changes nothing about who runs what.
#include <algorithm>
#include <utility>

#include "runtime/sched/director.h"
#include "runtime/sched/scheduler.h"

namespace minigo::runtime {

void Scheduler::serve_world_requests(M& m) {
  Lock lock(mutex_);
  if (stopping_) return wait_for_world(m, lock);
  lock.unlock();
  const bool asked = (m.p->preempt.fetch_and(~P::kCollect) & P::kCollect) != 0;
  if (!asked || !heap_.collection_wanted()) return;
  while (!try_stop_the_world(m)) {
    // Somebody else stopped it first, most likely for the same reason.
    if (m.p == nullptr) return request_collection();
    if (!heap_.collection_wanted()) return;
  }
  collect_stopped(m);
  start_the_world(m);
  executor_.after_collection(m);
}

void Scheduler::stop_the_world(M& m) {
  while (!try_stop_the_world(m)) {
  }
}

// Returns false if another M was first, once that one has started the world again.
bool Scheduler::try_stop_the_world(M& m) {
  Lock lock(mutex_);
  if (stopping_) {
    wait_for_world(m, lock);
    return false;
  }
  stopping_ = true;
  const int64_t asked_at = clock_.now();
  ps_to_stop_ = procs();
  stop_p(lock, *m.p);
  while (P* idle = take_idle_p(lock)) stop_p(lock, *idle);
  for (int id = 0; id < procs(); ++id) {
    p(id).preempt.fetch_or(P::kStopWorld);
    if (retake(p(id))) stop_p(lock, p(id));
  }
  lock.unlock();
  world_stopped_.spin_then_sleep();
  pause_times_.begin(asked_at, clock_.now());
  return true;
}

void Scheduler::stop_p(const Lock&, P& p) {
  p.status.store(PStatus::Stopped);
  if (--ps_to_stop_ == 0) world_stopped_.wake();
}

// Afterwards `m` has a P, unless it has no G and GOMAXPROCS has shrunk.
void Scheduler::wait_for_world(M& m, Lock& lock) {
  if (std::exchange(m.spinning, false)) spinning_count_.fetch_sub(1);
  P& p = release(m);
  p.stopped_m = &m;
  stop_p(lock, p);
  lock.unlock();
  sleep_until_woken(m, Sleep::UntilCalled);
  if (m.p == nullptr && m.g != nullptr) wait_for_turn(m);
}

void Scheduler::start_the_world(M& m) {
  pause_times_.end(clock_.now());
  std::vector<M*> stopped;
  std::vector<P*> with_work;
  Lock lock(mutex_);
  stopping_ = false;
  for (int id = p_count_ - 1; id >= 0; --id) {
    P& each = p(id);
    if (!shutting_down()) each.preempt.fetch_and(~P::kStopWorld);
    const bool usable = id < procs() && &each != m.p;
    if (M* waiting = std::exchange(each.stopped_m, nullptr)) {
      waiting->next_p = usable ? &each : nullptr;
      waiting->call.store(M::Call::GoOn);
      stopped.push_back(waiting);
    } else if (usable && each.run_queue.empty() && !shutting_down()) {
      push_idle_p(lock, each);
    } else if (usable) {
      with_work.push_back(&each);
    }
  }
  m.p->status.store(PStatus::Running);
  lock.unlock();
  for (M* waiting : stopped) waiting->note.wake();
  for (P* each : with_work) hand_off(*each);
  if (has_unattended_work() || (poller_.has_waiters() && poll_until_.load() == 0)) wake_p();
}

void Scheduler::interrupt(G& g) {
  g.interrupted = true;
  for (int id = 0; id < procs(); ++id) p(id).admit(g);
}

int Scheduler::set_procs(M& m, int procs) {
  procs = std::min(procs, kMaxProcs);
  if (director() != nullptr) {
    int& pretended = director()->pretended_procs;
    return procs <= 0 ? pretended : std::exchange(pretended, procs);
  }
  if (procs <= 0 || procs == this->procs()) return this->procs();
  stop_the_world(m);
  const int previous = this->procs();
  resize(m, procs);
  start_the_world(m);
  return previous;
}

void Scheduler::resize(M& m, int procs) {
  const int previous = this->procs();
  emit(m, EventKind::Resize, nullptr, nullptr, procs);
  if (m.p->id >= procs) {
    release(m);
    acquire(m, p(0));
  }
  for (int id = procs; id < previous; ++id) dissolve(m, p(id));
  const Lock lock(mutex_);
  for (int id = p_count_; id < procs; ++id) create_p(id);
  if (shutting_down()) {
    for (int id = previous; id < procs; ++id) p(id).preempt.fetch_or(P::kStopWorld);
  }
  procs_ = procs;
}

// Its Gs go to the head of the global queue, in their order, and its timers to the caller's P.
void Scheduler::dissolve(M& m, P& p) {
  GList gs;
  if (G* next = p.run_queue.take_runnext()) gs.push_back(*next);
  while (G* g = p.run_queue.pop()) gs.push_back(*g);
  for (G* g = gs.front(); g != nullptr; g = g->link) emit(m, EventKind::QueueGlobal, g);
  while (const auto entry = p.timers.pop_due(kNever - 1)) m.p->timers.add(*entry);
  p.cache.flush();
  p.status.store(PStatus::Dead);

  const Lock lock(mutex_);
  gs.append(global_queue_);
  push_global(lock, gs);
}

}  // namespace minigo::runtime
