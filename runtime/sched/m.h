// An M is an operating-system thread. It needs a P to run a G.
#pragma once

#include <pthread.h>

#include <atomic>
#include <cstddef>
#include <cstdint>
#include <optional>

#include "runtime/events/event.h"
#include "runtime/sched/note.h"
#include "runtime/sched/outcome.h"
#include "runtime/sched/spin_lock.h"
#include "runtime/sched/wait_observer.h"

namespace minigo::runtime {

struct G;
struct P;
class Scheduler;

// Its fields belong to its own thread, or while that sleeps to whoever will wake it.
struct alignas(kCacheLine) M {
  M(Scheduler& scheduler, int32_t id, EventSink* events)
      : scheduler(scheduler), events(events), id(id) {}

  // Null when idle or in a system call. It may change in any call that can park, stop the world or
  // leave a system call, so a copy must be read again after those.
  P* p = nullptr;
  G* g = nullptr;  // The G that it is running.

  // How the operation that `g` was parked in ended: Done, or a failure to raise in `g`.
  Outcome resumed_with;

  Scheduler& scheduler;
  EventSink* const events;
  std::atomic<WaitObserver*> wait_observer = nullptr;  // The scheduler's, which any thread may set.
  const int32_t id;

  bool spinning = false;    // Looking for work, and counted in the scheduler's spinners.
  bool ended = false;       // Its thread is to return.
  uint32_t lock_depth = 0;  // Nested calls of LockOSThread.
  G* locked_g = nullptr;
  G* switch_to = nullptr;         // The other side of a coroutine, which runs next.
  P* old_p = nullptr;             // The P that it had when it entered a system call.
  P* next_p = nullptr;            // The P that its waker gives it.
  uint32_t syscall_tick = 0;      // What `old_p` counted then.
  bool waiting_for_turn = false;  // It cannot go on without a P. Guarded by the scheduler's lock.

  std::atomic<bool> is_collecting = false;  // For handlers of signals.
  // The C++ stack below whatever runs goroutines, and where it ends during bulk work.
  const std::byte* stack_base = nullptr;
  const std::byte* stack_top = nullptr;

  std::atomic<bool> is_resumed = false;  // Its note is also woken for a shutdown.
  Note note;
  std::optional<pthread_t> thread;  // Empty for M0, which is the caller of Scheduler::run.
};

}  // namespace minigo::runtime
