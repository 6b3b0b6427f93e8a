// The computer as a program can observe it: its processors, its threads and its blocking system
// calls. This base class is the real one. A seeded run stands in for it, so that its course is the
// same on every computer.
#pragma once

#include "runtime/sched/g.h"

namespace minigo::runtime {

class Host {
 public:
  static Host& plain();

  // Whether two runs must behave alike to the last address and step. If so, real time, stale memory
  // and work left over from earlier runs must have no effect that the program can see.
  virtual bool is_repeatable() const { return false; }

  virtual int cpu_count() const;  // runtime.NumCPU

  // How many Ps to start with when GOMAXPROCS is `procs`.
  virtual int initial_ps(int procs) const;
  // runtime.GOMAXPROCS. Returns the old value; `procs` <= 0 only asks.
  virtual int set_procs(M& m, int procs);

  virtual void lock_os_thread(G& g);  // runtime.LockOSThread

  // Keeps `g` waiting until poll(2) reports `events` on `fd`, while other goroutines run.
  virtual Outcome await_descriptor(G& g, int fd, short events);

 protected:
  ~Host() = default;
};

}  // namespace minigo::runtime
