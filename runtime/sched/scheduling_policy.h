// Decides where a runnable goroutine waits, which one runs next, and when one must give way. This
// base class is the plain policy, which is Go's. A seeded run overrides all of it, while channels,
// select, timers and package sync work as in any other run.
#pragma once

#include <cstddef>
#include <cstdint>
#include <span>

#include "runtime/events/event.h"
#include "runtime/sched/g.h"
#include "runtime/types/sync_operation.h"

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

  // Which of several `ready` cases a select takes, as an index into that list of their numbers.
  virtual size_t pick_case(M& m, std::span<const uint32_t> ready);

  // Only code that is compiled for a seeded run calls these two. The running G is about to
  // synchronise, and the first returns whether it must give way; or it is about to write memory.
  virtual bool switches_before(G&, const SyncOperation&) { return false; }
  virtual void before_write(G&, const void* /*address*/, size_t /*bytes*/) {}

 protected:
  ~SchedulingPolicy() = default;
};

}  // namespace minigo::runtime
