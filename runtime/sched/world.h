// Stopping the world, and what needs nothing more than that: interrupting a G, and changing the
// number of Ps.
//
// A running P stops at its next safe point. Its M waits right there and gets the same P back, so a
// collection changes nothing about who runs what.
#pragma once

#include <atomic>
#include <functional>

#include "runtime/sched/note.h"
#include "runtime/sched/p.h"
#include "runtime/sched/pause_times.h"
#include "runtime/sched/scheduler_lock.h"

namespace minigo::runtime {

// In each function `m` is the caller's, and the position of its G must have been saved.
class World {
 public:
  explicit World(Scheduler& scheduler) : scheduler_(scheduler) {}

  // Between these two calls, no other thread runs Go code.
  void stop(M& m);
  void start(M& m);
  // Returns false if another M was first, once that one has started the world again.
  bool try_stop(M& m) { return try_stop(m, false); }

  // See bulk_work.h. The second waits if the world is stopped.
  void begin_bulk_work(M& m);
  void end_bulk_work(M& m);

  // True from the request to stop until the start.
  bool is_stopping() const { return is_stopping_.load(); }
  // If the world is stopping, waits until it has started again, and returns true.
  bool wait_if_stopping(M& m);
  // Counts `p`, which no M holds, as having stopped.
  void stop_p(const SchedulerLock&, P& p);

  // With the world stopped: has each safe point of `g`, which is watched, call
  // Executor::on_interrupt.
  void interrupt(G& g);

  // Stops the world to change GOMAXPROCS. Returns the old value; `procs` <= 0 only asks.
  int set_procs(M& m, int procs);
  // The same for an M with no G, which may have no P afterwards. It does nothing if another M stops
  // the world first, or if the change is no longer wanted once all have stopped.
  void try_set_procs(M& m, int procs, const std::function<bool()>& is_still_wanted);

  PauseTimes& pause_times() { return pause_times_; }

 private:
  bool try_stop(M& m, bool waits_for_bulk_work);
  void stop_if_in_bulk_work(const SchedulerLock& lock, P& p);
  void wait_for_start(M& m, SchedulerLock& lock);
  void sleep_until_start(M& m, SchedulerLock& lock);
  void resize(M& m, int procs);
  void remove_p(M& m, P& p);

  Scheduler& scheduler_;
  std::atomic<bool> is_stopping_ = false;  // Written under the scheduler's lock.
  int ps_to_stop_ = 0;                     // Guarded by that lock, like the next.
  bool waits_for_bulk_work_ = false;
  Note all_stopped_;
  PauseTimes pause_times_;
};

}  // namespace minigo::runtime
