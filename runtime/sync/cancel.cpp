#include "runtime/sync/cancel.h"

#include <span>
#include <vector>

#include "runtime/chan/transfer.h"
#include "runtime/sched/scheduler.h"
#include "runtime/sync/cond.h"
#include "runtime/sync/mutex.h"
#include "runtime/sync/wait_group.h"

namespace minigo::runtime {
namespace {

void leave_semaphore(Scheduler& scheduler, Waiter& leaving) {
  SemaphoreTable::Bucket& bucket = scheduler.semaphores().bucket(leaving.object);
  std::vector<Waiter*> queue;
  while (Waiter* waiter = bucket.pop(leaving.object)) queue.push_back(waiter);
  for (Waiter* waiter : queue) {
    if (waiter != &leaving) bucket.push(*waiter, false);
  }
}

void leave_mutex(Mutex& mutex) {
  if ((mutex.state -= Mutex::kOneWaiter) < Mutex::kOneWaiter) mutex.state &= ~Mutex::kStarving;
}

// The waiters ahead of it each take the next ticket, so that no Signal is spent on the one that
// left.
void leave_cond(Cond& cond, Waiter& leaving) {
  for (Waiter* ahead = cond.waiters.first(); ahead != &leaving; ahead = ahead->next)
    ++ahead->ticket;
  ++cond.called;
  cond.waiters.remove(leaving);
}

}  // namespace

bool cancel_wait(G& caller, G& parked) {
  if (parked.status() != GStatus::Waiting) return false;
  Scheduler& scheduler = caller.m->scheduler;
  switch (parked.wait_reason) {
    case WaitReason::ReceiveOnNilChannel:
    case WaitReason::SendOnNilChannel:
    case WaitReason::SelectNoCases:
      break;
    case WaitReason::Receive:
    case WaitReason::Send:
      remove_waiter(parked.waiter);
      break;
    case WaitReason::Select:
      for (Waiter& waiter : std::span(parked.select_waiters.get(), parked.select_count)) {
        if (waiter.object != nullptr) remove_waiter(waiter);
      }
      parked.select_count = 0;
      break;
    case WaitReason::Sleep:
      for (int id = 0; id < scheduler.procs(); ++id) scheduler.p(id).timers.remove_sleeper(parked);
      break;
    case WaitReason::Semaphore:
      leave_semaphore(scheduler, parked.waiter);
      break;
    case WaitReason::MutexLock:
      leave_semaphore(scheduler, parked.waiter);
      leave_mutex(*static_cast<Mutex*>(parked.wait_object));
      break;
    case WaitReason::RWMutexLock:
      leave_semaphore(scheduler, parked.waiter);
      give_up_writing(caller, *static_cast<RWMutex*>(parked.wait_object));
      break;
    case WaitReason::RWMutexRLock:
      leave_semaphore(scheduler, parked.waiter);
      give_up_reading(*static_cast<RWMutex*>(parked.wait_object));
      break;
    case WaitReason::WaitGroupWait:
      leave_semaphore(scheduler, parked.waiter);
      --static_cast<WaitGroup*>(parked.wait_object)->state;
      break;
    case WaitReason::CondWait:
      leave_cond(*static_cast<Cond*>(parked.wait_object), parked.waiter);
      break;
    default:
      return false;
  }
  parked.continuation = nullptr;
  return true;
}

}  // namespace minigo::runtime
