// Where Gs wait when they are not running: the run queues, and the pools of dead ones.
#include <algorithm>
#include <utility>

#include "runtime/sched/director.h"
#include "runtime/sched/goroutine.h"
#include "runtime/sched/scheduler.h"

namespace minigo::runtime {
namespace {

constexpr uint32_t kDeadGLimit = 64;
constexpr uint64_t kIdBatch = 16;

void move_some(GList& from, GList& to, uint32_t count) {
  for (; count > 0 && !from.empty(); --count) to.push_front(*from.pop_front());
}

}  // namespace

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
    g->set_status(GStatus::Runnable);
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

Outcome Scheduler::park_for_outsider(G& g, WaitReason reason) {
  const Lock lock(mutex_);
  ++outside_waiters_;
  g.awaits_outsider = true;
  return park(g, reason);
}

void Scheduler::ready_from_outside(G& g) {
  const bool counted = std::exchange(g.awaits_outsider, false);
  GList one;
  one.push_back(g);
  inject(nullptr, one);
  if (!counted) return;
  Lock lock(mutex_);
  --outside_waiters_;
  check_deadlock(lock);
}

G* Scheduler::new_g(P& p) {
  if (p.dead_gs.empty() && has_dead_gs_.load(std::memory_order_relaxed)) {
    const std::lock_guard guard(dead_gs_lock_);
    move_some(dead_gs_, p.dead_gs, kDeadGLimit / 2);
    has_dead_gs_.store(!dead_gs_.empty(), std::memory_order_relaxed);
  }
  if (G* reused = p.dead_gs.pop_front()) return reused;
  G* fresh = p.created_gs.emplace_back(executor_.new_g());
  fresh->waiter.g = fresh;
  return fresh;
}

// The most recently used G is the first to be reused, as its stack is still in the cache.
void Scheduler::recycle(P& p, G& g) {
  if (p.dead_gs.size() >= kDeadGLimit) {
    GList surplus;
    move_some(p.dead_gs, surplus, kDeadGLimit / 2);
    const std::lock_guard guard(dead_gs_lock_);
    surplus.append(dead_gs_);
    dead_gs_ = surplus;
    has_dead_gs_.store(true, std::memory_order_relaxed);
  }
  p.dead_gs.push_front(g);
}

void Scheduler::assign_id(P& p, G& g) {
  if (p.next_goroutine_id == p.goroutine_id_limit) {
    p.next_goroutine_id = next_goroutine_id_.fetch_add(kIdBatch, std::memory_order_relaxed);
    p.goroutine_id_limit = p.next_goroutine_id + kIdBatch;
  }
  g.id = p.next_goroutine_id++;
}

}  // namespace minigo::runtime
