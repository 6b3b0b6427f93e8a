// Decides where a runnable goroutine waits, which one runs next, and when one must give way. This
// base class is the plain policy, which is Go's. A seeded run overrides all of it, while channels,
// select, timers and package sync work as in any other run.
#pragma once

#include <cstdint>

#include "runtime/events/event.h"
#include "runtime/sched/g.h"

namespace minigo::runtime {

enum class Queue : uint8_t { Runnext, Local, Global };

// The G to run next, if there is one, and where it was found.
struct Pick {
  G* g = nullptr;
  Source source = Source::Ring;
};

class SchedulingPolicy {
 public:
  static SchedulingPolicy& plain();

  // `g` has become runnable, and Go would put it in `queue`.
  virtual void enqueue(M& m, G& g, Queue queue);

  // The P of `m` has nothing queued. Finding nothing lets the M go idle.
  virtual Pick find_work(M& m);

  // The running G is at a safe point, and its P's preempt flag is up. Returns whether it must give
  // way. To be asked at every safe point, set SchedulerOptions::always_preempt.
  virtual bool preempts(G& g);

  // The running G is about to synchronise through `object`, which is null if it is not just one.
  // Returns whether it must give way first. Only code compiled for a seeded run asks.
  virtual bool switches_before(G&, const void* /*object*/) { return false; }

 protected:
  ~SchedulingPolicy() = default;
};

}  // namespace minigo::runtime
