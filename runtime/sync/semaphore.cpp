#include "runtime/sync/semaphore.h"

#include <mutex>

#include "runtime/sched/goroutine.h"
#include "runtime/sched/scheduler.h"

namespace minigo::runtime {

Outcome acquire_semaphore(G& g, uint32_t& semaphore, SemaphoreWait wait) {
  SemaphoreTable::Bucket& bucket = g.m->scheduler.semaphores().bucket(&semaphore);
  const std::lock_guard guard(bucket.lock);
  if (semaphore > 0) {
    --semaphore;
    return Outcome::done();
  }
  g.waiter.object = &semaphore;
  g.continuation = wait.continuation;
  bucket.push(g.waiter, wait.at_front);
  return park(g, wait.reason, wait.object == nullptr ? &semaphore : wait.object, wait.source);
}

bool release_semaphore(G& g, uint32_t& semaphore) {
  SemaphoreTable::Bucket& bucket = g.m->scheduler.semaphores().bucket(&semaphore);
  std::unique_lock guard(bucket.lock);
  const Waiter* first = bucket.pop(&semaphore);
  if (first == nullptr) {
    ++semaphore;
    return false;
  }
  guard.unlock();
  ready(*g.m, *first->g);
  return true;
}

}  // namespace minigo::runtime
