#include "runtime/sync/cond.h"

#include <mutex>
#include <utility>

#include "runtime/sched/goroutine.h"

namespace minigo::runtime {
namespace {

bool precedes(uint32_t left, uint32_t right) { return static_cast<int32_t>(left - right) < 0; }

// Tickets arrive nearly in order, so the place is found from the back.
void insert_in_order(WaitQueue& queue, Waiter& waiter) {
  if (queue.empty() || precedes(waiter.ticket, queue.first()->ticket)) {
    queue.push_front(waiter);
    return;
  }
  Waiter* earlier = queue.first()->previous;
  while (precedes(waiter.ticket, earlier->ticket)) earlier = earlier->previous;
  // The list is circular, so the back of a queue that starts after `earlier` is the place.
  WaitQueue(earlier->next).push_back(waiter);
}

Outcome answer(const G& g, const Cond& cond, G& woken) {
  if (woken.bubble != nullptr && woken.bubble != g.bubble) [[unlikely]]
    return Outcome::fatal("semaphore wake of synctest goroutine from outside bubble");
  emit(*g.m, EventKind::CondPass, &woken, &cond);
  ready(*g.m, woken);
  return Outcome::done();
}

}  // namespace

uint32_t take_ticket(Cond& cond) {
  const std::lock_guard guard(cond.lock);
  return cond.issued++;
}

Outcome wait(G& g, Cond& cond, uint32_t ticket) {
  const std::lock_guard guard(cond.lock);
  if (precedes(ticket, cond.called)) {
    emit(*g.m, EventKind::CondPass, &g, &cond);
    return Outcome::done();
  }
  g.waiter.object = &cond;
  g.waiter.ticket = ticket;
  insert_in_order(cond.waiters, g.waiter);
  return park(g, WaitReason::CondWait, &cond);
}

Outcome signal(G& g, Cond& cond) {
  emit(*g.m, EventKind::CondNotify, &g, &cond, 0);
  std::unique_lock guard(cond.lock);
  if (cond.called == cond.issued) return Outcome::done();
  const uint32_t ticket = cond.called++;
  // If the ticket's holder has not parked yet, it will see that its ticket has been signalled.
  if (cond.waiters.empty() || cond.waiters.first()->ticket != ticket) return Outcome::done();
  G& woken = *cond.waiters.pop_front()->g;
  guard.unlock();
  return answer(g, cond, woken);
}

Outcome broadcast(G& g, Cond& cond) {
  emit(*g.m, EventKind::CondNotify, &g, &cond, 1);
  std::unique_lock guard(cond.lock);
  cond.called = cond.issued;
  WaitQueue waiters = std::exchange(cond.waiters, {});
  guard.unlock();
  while (Waiter* waiter = waiters.pop_front()) {
    if (const Outcome outcome = answer(g, cond, *waiter->g); outcome.failed()) return outcome;
  }
  return Outcome::done();
}

}  // namespace minigo::runtime
