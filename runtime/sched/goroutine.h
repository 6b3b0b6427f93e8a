// The life of a goroutine, as the executor and the blocking operations see it. A parameter named
// `g` is the running goroutine. outcome.h has the rules for calls that return Parked.
//
//   G& child = new_goroutine(m);            // `go f(x)`
//   ...give it a stack and arguments...
//   start_goroutine(m, child);
//
//   if (m.p->preempt_requested() && safe_point(*g).is_parked()) g = next_goroutine(m);
#pragma once

#include <cstdint>

#include "runtime/sched/bubble.h"
#include "runtime/sched/g.h"
#include "runtime/sched/p.h"
#include "runtime/types/sync_operation.h"

namespace minigo::runtime {

// A dead G, reused if possible, with a fresh id. The executor's part is as it was left. It must be
// started before the next safe point.
G& new_goroutine(M& m);

// Puts `child` in runnext. Its parent is `m.g`, if there is one.
void start_goroutine(M& m, G& child);

// Takes `g` away for good, as if it had parked. The executor first runs its deferred calls, and
// trims its stack if it cares to. Ending the main goroutine this way is runtime.Goexit; when main
// returns, the executor exits the process or calls Scheduler::shut_down.
void end_goroutine(G& g);

// The next G for this thread, already Running, for which it waits as long as need be. Null means
// that Executor::run must return. Read `m.p` and `m.resumed_with` afterwards.
G* next_goroutine(M& m);

// Serves the P's preempt flag: it may collect garbage, wait for the world to start again, or take
// the G away. On Done, `g` goes on, but `m.p` may have changed.
Outcome safe_point(G& g);

// `g` is about to synchronise, and the scheduling policy may take it away first.
Outcome schedule_point(G& g, const SyncOperation& operation);

Outcome yield(G& g);                       // runtime.Gosched: to the tail of the global queue.
Outcome yield_locally(G& g);               // To the tail of this P's ring.
Outcome sleep(G& g, int64_t nanoseconds);  // time.Sleep

void lock_os_thread(G& g);
void unlock_os_thread(G& g);

// Marks `g` as waiting. The caller holds the lock of the queue that it has put `g` in, and
// releases it afterwards: that is the moment when the G passes to its waker.
inline Outcome park(G& g, WaitReason reason, void* object = nullptr,
                    WakeSource source = WakeSource::Anywhere) {
  M& m = *g.m;
  g.wait_reason = reason;
  g.wait_object = object;
  g.set_status(GStatus::Waiting);
  if (WaitObserver* observer = m.wait_observer) [[unlikely]]
    observer->on_park(g);
  if (g.bubble != nullptr) [[unlikely]] {
    g.bubble->on_park(m, g, source);
    return Outcome::parked();
  }
  emit(m, EventKind::Park, &g, object, static_cast<int64_t>(reason));
  m.g = nullptr;
  return Outcome::parked();
}

// For a G that is about to join a run queue.
inline void make_runnable(WaitObserver* observer, G& g) {
  if (observer != nullptr) [[unlikely]]
    observer->on_runnable(g);
  g.set_status(GStatus::Runnable);
}

// Makes a parked G runnable, in the runnext of `m`'s P. Best called with no lock held.
void ready(M& m, G& woken);

}  // namespace minigo::runtime
