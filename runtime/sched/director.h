// A director takes the scheduler's decisions away from it, for runs that must be repeatable. The
// scheduler then has one thread and one P, starts no sysmon, and keeps no run queue of its own.
// Channels, select, timers and package sync work as in any other run.
#pragma once

#include "runtime/sched/g.h"

namespace minigo::runtime {

class Director {
 public:
  // runtime.NumCPU, which must not depend on the machine.
  static constexpr int kPretendedCpus = 4;

  virtual ~Director() = default;

  // `g` has become runnable.
  virtual void add(G& g) = 0;

  // Takes out the G that runs next, having fired timers and polled as it sees fit. Null means that
  // nothing can run, or that the scheduler has been shut down.
  virtual G* choose(M& m) = 0;

  // The running G is at a safe point: the P's preempt flag stays up so that none is missed.
  // Returns whether the G must give way.
  virtual bool preempts(G& g) = 0;

  // The running G is about to synchronise through `object`, which is null if it is not just one.
  // Returns whether the G must give way first.
  virtual bool switches_before(G& g, const void* object) = 0;

  // The main goroutine has returned. While the outcome is Parked, it must ask again when it
  // resumes.
  virtual Outcome before_exit(G& main) = 0;

  virtual bool main_has_returned() const = 0;
  // Whether the clock has jumped since main returned, to a time that no real run would see.
  virtual bool is_in_overtime() const = 0;

  // Parks `g` until poll(2) reports `events` on `fd`. It stands in for a system call that would
  // block, since there is no other thread to hand the P to.
  virtual Outcome await_descriptor(G& g, int fd, short events) = 0;

  // What the program is told that GOMAXPROCS is.
  int pretended_procs = kPretendedCpus;
};

// Lets the director switch goroutines. There must be one.
Outcome schedule_point(G& g, const void* object);

}  // namespace minigo::runtime
