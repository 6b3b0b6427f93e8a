#include <atomic>
#include <cstdint>

#include "runtime/sched/coroutine.h"
#include "runtime/sched/scheduler.h"
#include "runtime/sync/cond.h"
#include "runtime/sync/mutex.h"
#include "runtime/sync/semaphore.h"
#include "runtime/sync/wait_group.h"
#include "vm/machine/machine.h"
#include "vm/native/native.h"

namespace minigo::stdlib {
namespace {

using vm::NativeCall;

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

// As in Go, the Add that starts a round must be ordered with the first Wait that blocks on it. To
// the race detector the one reads the semaphore and the other writes it.

runtime::Outcome add_to_group(NativeCall& call, runtime::WaitGroup& group, int64_t delta) {
  if (delta > 0 && is_idle(group)) call.reads(&group.semaphore, sizeof group.semaphore);
  return add(call.g(), group, delta);
}

runtime::Outcome wait_for_group(NativeCall& call, runtime::WaitGroup& group) {
  if (!is_idle(group) && !has_waiters(group)) call.writes(&group.semaphore, sizeof group.semaphore);
  return wait(call.g(), group);
}

}  // namespace

void bind_mutex(vm::NativePackage& sync) {
  using runtime::Mutex;
  sync.bind<&take<Mutex, runtime::lock>>("Mutex.Lock");
  sync.bind<&try_to_take<Mutex, runtime::try_lock>>("Mutex.TryLock");
  sync.bind<&give_up<Mutex, runtime::unlock>>("Mutex.Unlock");
}

void bind_sync(vm::NativePackage& sync) {
  using runtime::Cond;
  using runtime::RWMutex;
  sync.bind<&take<RWMutex, runtime::lock>>("RWMutex.Lock");
  sync.bind<&try_to_take<RWMutex, runtime::try_lock>>("RWMutex.TryLock");
  sync.bind<&give_up<RWMutex, runtime::unlock>>("RWMutex.Unlock");
  sync.bind<&take<RWMutex, runtime::read_lock, true>>("RWMutex.RLock");
  sync.bind<&try_to_take<RWMutex, runtime::try_read_lock, true>>("RWMutex.TryRLock");
  sync.bind<&give_up<RWMutex, runtime::read_unlock>>("RWMutex.RUnlock");

  sync.bind<&add_to_group>("WaitGroup.Add");
  sync.bind<&wait_for_group>("WaitGroup.Wait");

  sync.bind<&runtime::take_ticket>("runtime_notifyListAdd");
  sync.bind("runtime_notifyListWait", [](NativeCall& call, Cond& cond, uint32_t ticket) {
    return wait(call.g(), cond, ticket);
  });
  sync.bind("runtime_notifyListNotifyOne",
            [](NativeCall& call, Cond& cond) { return signal(call.g(), cond); });
  sync.bind("runtime_notifyListNotifyAll",
            [](NativeCall& call, Cond& cond) { return broadcast(call.g(), cond); });
}

void bind_semaphores(vm::NativePackage& package) {
  package.bind("runtime_Semacquire", [](NativeCall& call, uint32_t& semaphore) {
    return acquire_semaphore(call.g(), semaphore);
  });
  package.bind("runtime_Semrelease", [](NativeCall& call, uint32_t& semaphore) {
    release_semaphore(call.g(), semaphore);
  });
}

void bind_fork_lock(vm::NativePackage& syscall) {
  syscall.bind<&runtime::has_waiting_readers>("hasWaitingReaders");
}

void bind_iter(vm::NativePackage& iter) {
  iter.bind("coro.start", [](NativeCall& call, runtime::Coroutine& coroutine, void* body) {
    start_coroutine(call.g(), coroutine, body);
  });
  iter.bind("coroswitch", [](NativeCall& call, runtime::Coroutine& coroutine) {
    return switch_coroutine(call.g(), coroutine);
  });
}

}  // namespace minigo::stdlib
