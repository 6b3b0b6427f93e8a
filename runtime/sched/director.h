// A director takes the scheduler's decisions away from it, for runs that must be repeatable. The
// scheduler then has one thread and one P, starts no sysmon, and keeps no run queue of its own.
// Channels, select, timers and package sync work as in any other run.
#pragma once

#include "runtime/sched/g.h"

namespace minigo::runtime {

class Director {
 public:
  virtual ~Director() = default;

  // `g` has become runnable.
  virtual void add(G& g) = 0;

  // Takes out the G that runs next, having fired timers and polled as it sees fit. Null means that
  // nothing can run, or that the scheduler has been shut down.
  virtual G* choose(M& m) = 0;

  // The running G is at a safe point: the P's preempt flag stays up so that none is missed.
  // Returns whether the G must give way.
  virtual bool preempts(G& g) = 0;
};

}  // namespace minigo::runtime
