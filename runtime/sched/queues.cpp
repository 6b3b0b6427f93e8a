// The run queues, where runnable Gs wait.
#include <algorithm>
#include <utility>

#include "runtime/sched/director.h"
#include "runtime/sched/goroutine.h"
#include "runtime/sched/scheduler.h"

namespace minigo::runtime {

void Scheduler::put_runnext(M& m, G& g) {
  if (director() != nullptr) [[unlikely]]
    return put_global(m, g);
  P& p = *m.p;
  emit(m, EventKind::QueueRunnext, &g);
  p.runnext_tick.advance();
  if (G* displaced = p.run_queue.swap_runnext(&g)) put_local(m, *displaced);
}

void Scheduler::put_local(M& m, G& g) {
  if (director() != nullptr) [[unlikely]]
    return put_global(m, g);
  if (m.p->run_queue.full() && spill(m, g)) return;
  emit(m, EventKind::QueueLocal, &g);
  m.p->run_queue.push(g);
}

// Moves the older half of a full ring and then `g` to the global queue, for one use of its lock.
bool Scheduler::spill(M& m, G& g) {
  RunQueue::Half older;
  const uint32_t count = m.p->run_queue.take_half(older);
  if (count == 0) return false;  // Thieves have emptied it meanwhile.
  GList spilled;
  for (uint32_t i = 0; i < count; ++i) spilled.push_back(*older[i]);
  spilled.push_back(g);
  if (m.events != nullptr) {
    emit(m, EventKind::Overflow, nullptr, nullptr, spilled.size());
    for (G* each = spilled.front(); each; each = each->link) emit(m, EventKind::QueueGlobal, each);
  }
  push_global(Lock(mutex_), spilled);
  return true;
}

void Scheduler::put_global(M& m, G& g) {
  emit(m, EventKind::QueueGlobal, &g);
  if (director() != nullptr) return director()->add(g);
  GList one;
  one.push_back(g);
  push_global(Lock(mutex_), one);
}

void Scheduler::push_global(const Lock&, GList& gs) {
  global_queue_.append(gs);
  global_size_.store(global_queue_.size());
}

// Takes this P's fair share, up to `limit`. The first is returned and the rest join the ring,
// which must have room.
G* Scheduler::take_global(M& m, uint32_t limit) {
  if (!has_global_work()) return nullptr;
  GList batch;
  {
    const Lock lock(mutex_);
    const uint32_t size = global_queue_.size();
    const uint32_t count = std::min({limit, size, size / procs() + 1});
    while (batch.size() < count) batch.push_back(*global_queue_.pop_front());
    global_size_.store(global_queue_.size(), std::memory_order_relaxed);
  }
  G* first = batch.pop_front();
  if (batch.empty()) return first;
  if (m.events != nullptr) {
    emit(m, EventKind::Batch, nullptr, nullptr, batch.size() + 1);
    for (G* each = batch.front(); each; each = each->link) emit(m, EventKind::QueueLocal, each);
  }
  m.p->run_queue.push_all(batch);
  wake_p();  // A spinner may have looked while the batch was in neither queue.
  return first;
}

// Whether more is queued within reach of `p` than the one G that its M is about to take.
bool Scheduler::has_surplus(const P& p) const {
  const uint32_t next = p.run_queue.runnext() == nullptr ? 0 : 1;
  return next + p.run_queue.ring_size() + global_size_.load() > 1;
}

// Readies parked Gs for a caller that has no P to put them on, and starts an M for each idle P.
void Scheduler::inject(const M* m, GList gs) {
  uint32_t count = gs.size();
  for (G* g = gs.front(); g != nullptr; g = g->link) {
    make_runnable(wait_observer(), *g);
    announce(m, EventKind::Ready, nullptr, g);
    announce(m, EventKind::QueueGlobal, nullptr, g);
  }
  push_global(Lock(mutex_), gs);
  for (; count > 0; --count) {
    Lock lock(mutex_);
    P* idle = take_idle_p(lock);
    if (idle == nullptr) return;
    start_m(lock, *idle, false);
  }
}

void Scheduler::ready_from_outside(G& g) {
  GList one;
  one.push_back(g);
  inject(nullptr, one);
}

}  // namespace minigo::runtime
