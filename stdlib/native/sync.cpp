#include <atomic>
#include <cstdint>

#include "runtime/chan/cond.h"
#include "runtime/chan/mutex.h"
#include "runtime/chan/wait_group.h"
#include "runtime/sched/coroutine.h"
#include "runtime/sched/scheduler.h"
#include "vm/native.h"

namespace minigo::stdlib {
namespace {

using vm::NativeCall;

struct TicketQueue {
  runtime::Cond cond;
  std::atomic<const TicketQueue*> home;
};

runtime::Cond& uncopied(TicketQueue& queue) {
  const TicketQueue* home = queue.home.load(std::memory_order_relaxed);
  if (home == nullptr) {
    queue.home.store(&queue, std::memory_order_relaxed);
  } else if (home != &queue) {
    NativeCall::panic("sync.Cond is copied");
  }
  return queue.cond;
}

void bind_mutexes(vm::NativePackage& sync) {
  using runtime::Mutex;
  using runtime::RWMutex;
  sync.bind("Mutex.Lock", [](NativeCall& call, Mutex& m) { return lock(call.g(), m); });
  sync.bind("Mutex.TryLock", [](NativeCall& call, Mutex& m) { return try_lock(call.g(), m); });
  sync.bind("Mutex.Unlock", [](NativeCall& call, Mutex& m) { return unlock(call.g(), m); });
  sync.bind("RWMutex.Lock", [](NativeCall& call, RWMutex& m) { return lock(call.g(), m); });
  sync.bind("RWMutex.TryLock", [](NativeCall& call, RWMutex& m) { return try_lock(call.g(), m); });
  sync.bind("RWMutex.Unlock", [](NativeCall& call, RWMutex& m) { return unlock(call.g(), m); });
  sync.bind("RWMutex.RLock", [](NativeCall& call, RWMutex& m) { return read_lock(call.g(), m); });
  sync.bind("RWMutex.TryRLock",
            [](NativeCall& call, RWMutex& m) { return try_read_lock(call.g(), m); });
  sync.bind("RWMutex.RUnlock",
            [](NativeCall& call, RWMutex& m) { return read_unlock(call.g(), m); });
}

}  // namespace

void bind_sync(vm::NativePackage& sync) {
  bind_mutexes(sync);

  sync.bind("WaitGroup.Add", [](NativeCall& call, runtime::WaitGroup& group, int64_t delta) {
    return add(call.g(), group, delta);
  });
  sync.bind("WaitGroup.Wait",
            [](NativeCall& call, runtime::WaitGroup& group) { return wait(call.g(), group); });

  sync.bind("ticketQueue.takeTicket",
            [](TicketQueue& queue) { return take_ticket(uncopied(queue)); });
  sync.bind("ticketQueue.wait", [](NativeCall& call, TicketQueue& queue, uint32_t ticket) {
    return wait(call.g(), queue.cond, ticket);
  });
  sync.bind("ticketQueue.signal",
            [](NativeCall& call, TicketQueue& queue) { signal(call.g(), uncopied(queue)); });
  sync.bind("ticketQueue.broadcast",
            [](NativeCall& call, TicketQueue& queue) { broadcast(call.g(), uncopied(queue)); });

  sync.bind("collections",
            [](NativeCall& call) { return call.scheduler().heap().collection_count(); });
}

void bind_iter(vm::NativePackage& iter) {
  iter.bind("coroutine.create", [](NativeCall& call, runtime::Coroutine& coroutine, void* body) {
    start_coroutine(call.g(), coroutine, body);
  });
  iter.bind("coroutine.pass", [](NativeCall& call, runtime::Coroutine& coroutine) {
    return switch_coroutine(call.g(), coroutine);
  });
}

}  // namespace minigo::stdlib
