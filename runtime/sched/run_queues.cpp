#include "runtime/sched/run_queues.h"

#include <algorithm>
#include <utility>

#include "runtime/sched/goroutine.h"
#include "runtime/sched/scheduler.h"

namespace minigo::runtime {

void RunQueues::put_runnext(M& m, G& g) {
  P& p = *m.p;
  emit(m, EventKind::QueueRunnext, &g);
  p.runnext_tick.advance();
  if (G* displaced = p.run_queue.swap_runnext(&g)) put_local(m, *displaced);
}

void RunQueues::put_local(M& m, G& g) {
  if (m.p->run_queue.full() && spill(m, g)) return;
  emit(m, EventKind::QueueLocal, &g);
  m.p->run_queue.push(g);
}

// Moves the older half of a full ring and then `g` to the global queue, for one use of its lock.
bool RunQueues::spill(M& m, G& g) {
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
  append_global(scheduler_.lock(), spilled);
  return true;
}

void RunQueues::put_global(M& m, G& g) {
  emit(m, EventKind::QueueGlobal, &g);
  GList one;
  one.push_back(g);
  append_global(scheduler_.lock(), one);
}

void RunQueues::append_global(const SchedulerLock&, GList& gs) {
  global_.append(gs);
  global_size_.store(global_.size());
}

void RunQueues::prepend_global(const SchedulerLock& lock, GList& gs) {
  gs.append(global_);
  append_global(lock, gs);
}

G* RunQueues::take_global(M& m, uint32_t limit) {
  if (!has_global_work()) return nullptr;
  GList batch;
  {
    const SchedulerLock lock = scheduler_.lock();
    const uint32_t size = global_.size();
    const uint32_t count = std::min({limit, size, size / scheduler_.procs() + 1});
    while (batch.size() < count) batch.push_back(*global_.pop_front());
    global_size_.store(global_.size(), std::memory_order_relaxed);
  }
  G* first = batch.pop_front();
  if (batch.empty()) return first;
  if (m.events != nullptr) {
    emit(m, EventKind::Batch, nullptr, nullptr, batch.size() + 1);
    for (G* each = batch.front(); each; each = each->link) emit(m, EventKind::QueueLocal, each);
  }
  m.p->run_queue.push_all(batch);
  scheduler_.spinners().wake_p();  // A spinner may have looked while the batch was in no queue.
  return first;
}

bool RunQueues::has_any_work() const {
  for (int id = 0; id < scheduler_.procs(); ++id) {
    if (!scheduler_.p(id).run_queue.empty()) return true;
  }
  return has_global_work();
}

bool RunQueues::has_surplus(const P& p) const {
  const uint32_t next = p.run_queue.runnext() == nullptr ? 0 : 1;
  return next + p.run_queue.ring_size() + global_size_.load() > 1;
}

void RunQueues::inject(const M* m, GList gs) {
  uint32_t count = gs.size();
  for (G* g = gs.front(); g != nullptr; g = g->link) {
    make_runnable(scheduler_.wait_observer(), *g);
    scheduler_.record_event(m, EventKind::Ready, nullptr, g);
    scheduler_.record_event(m, EventKind::QueueGlobal, nullptr, g);
  }
  append_global(scheduler_.lock(), gs);
  for (; count > 0; --count) {
    SchedulerLock lock = scheduler_.lock();
    P* idle = scheduler_.ps().take_idle(lock);
    if (idle == nullptr) return;
    scheduler_.threads().start_m(lock, *idle, false);
  }
}

void RunQueues::ready_from_outside(G& g) {
  GList one;
  one.push_back(g);
  inject(nullptr, one);
}

}  // namespace minigo::runtime
