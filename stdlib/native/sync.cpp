#include <atomic>
#include <cstdint>

#include "runtime/chan/cond.h"
#include "runtime/chan/mutex.h"
#include "runtime/chan/wait_group.h"
#include "runtime/sched/coroutine.h"
#include "runtime/sched/scheduler.h"
#include "vm/machine.h"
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

// Each of these does `kOperation`, and keeps track of who holds the lock.

template <typename Lock, runtime::Outcome (*kOperation)(runtime::G&, Lock&), bool kReads = false>
runtime::Outcome take(NativeCall& call, Lock& lock) {
  vm::Machine::of(call.g()).lock_holders().note_lock(vm::goroutine_of(call.g()), &lock, kReads);
  return kOperation(call.g(), lock);
}

template <typename Lock, bool (*kOperation)(runtime::G&, Lock&), bool kReads = false>
bool try_to_take(NativeCall& call, Lock& lock) {
  if (!kOperation(call.g(), lock)) return false;
  vm::Machine::of(call.g()).lock_holders().note_lock(vm::goroutine_of(call.g()), &lock, kReads);
  return true;
}

template <typename Lock, runtime::Outcome (*kOperation)(runtime::G&, Lock&)>
runtime::Outcome give_up(NativeCall& call, Lock& lock) {
  vm::Machine::of(call.g()).lock_holders().note_unlock(vm::goroutine_of(call.g()), &lock);
  return kOperation(call.g(), lock);
}

void bind_mutexes(vm::NativePackage& sync) {
  using runtime::Mutex;
  using runtime::RWMutex;
  sync.bind<&take<Mutex, runtime::lock>>("Mutex.Lock");
  sync.bind<&try_to_take<Mutex, runtime::try_lock>>("Mutex.TryLock");
  sync.bind<&give_up<Mutex, runtime::unlock>>("Mutex.Unlock");
  sync.bind<&take<RWMutex, runtime::lock>>("RWMutex.Lock");
  sync.bind<&try_to_take<RWMutex, runtime::try_lock>>("RWMutex.TryLock");
  sync.bind<&give_up<RWMutex, runtime::unlock>>("RWMutex.Unlock");
  sync.bind<&take<RWMutex, runtime::read_lock, true>>("RWMutex.RLock");
  sync.bind<&try_to_take<RWMutex, runtime::try_read_lock, true>>("RWMutex.TryRLock");
  sync.bind<&give_up<RWMutex, runtime::read_unlock>>("RWMutex.RUnlock");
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
