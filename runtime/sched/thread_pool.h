// The Ms: how they are started, given Ps, put to sleep and ended. Since it knows how many are
// awake, it is also what notices a deadlock.
#pragma once

#include <cstdint>
#include <memory>
#include <vector>

#include "runtime/sched/p.h"
#include "runtime/sched/scheduler_lock.h"

namespace minigo::runtime {

class ThreadPool {
 public:
  static constexpr int kDefaultMaxThreads = 10000;

  explicit ThreadPool(Scheduler& scheduler) : scheduler_(scheduler) {}

  // The record of M0, whose thread is the one that calls Scheduler::run.
  M& create_main_m(const SchedulerLock&);
  // Runs goroutines on the calling thread until `m` ends.
  void run(M& m);
  // Ends the thread of `m`, whose goroutine has ended while locked to it.
  void end_thread(M& m);
  // After Scheduler::shut_down.
  void join_all();

  // Finding an M for a P.

  // Wakes an idle M, or creates one, to run `p`. If `spinning`, the caller has reserved a spinner.
  void start_m(SchedulerLock& lock, P& p, bool spinning);
  // Gives a P that has lost its M to another if there is a reason to, and otherwise idles it.
  void hand_off(P& p);
  // Puts away a P that must start no new work, as the world is stopping or the run is ending.
  void retire_p(const SchedulerLock&, P& p);
  // Only its own M may run `g`, so that M gets the P of `m`.
  void pass_p_to_locked_m(M& m, G& g);

  // Putting an M to sleep.

  enum class Sleep : uint8_t { UntilResumed, UntilResumedOrShutDown };
  // Returns whether `m` was told to resume. It then has the P that its waker gave it, if any.
  bool sleep_until_woken(M& m, Sleep sleep);
  void sleep_idle(M& m);
  bool sleep_until_locked_g_runs(M& m);  // False if the scheduler shut down first.
  // For an M that has a G but no P, and cannot leave its C++ call. It returns with a P.
  void wait_for_turn(M& m);

  // For sysmon. While it carries Gs from the poller to a run queue they are in neither, which must
  // not look like a deadlock.
  void suspend_deadlock_check();
  void resume_deadlock_check();

  int count() const;                      // Including sysmon.
  int count(const SchedulerLock&) const;  // The same.
  int set_max_threads(int limit);         // Returns the old limit.

  const std::vector<std::unique_ptr<M>>& all(const SchedulerLock&) const { return ms_; }
  const std::vector<M*>& idle(const SchedulerLock&) const { return idle_; }

 private:
  M* create_m(const SchedulerLock&);
  M* take_idle_m(const SchedulerLock&);
  void find_owner(SchedulerLock& lock, P& p);
  void check_deadlock(SchedulerLock& lock);

  Scheduler& scheduler_;

  // The scheduler's lock guards all of these.
  std::vector<std::unique_ptr<M>> ms_;
  std::vector<std::unique_ptr<M>> ended_;  // Not yet joined.
  std::vector<M*> idle_;
  int32_t next_id_ = 0;
  int locked_sleepers_ = 0;  // Ms asleep until their own G can run.
  int deadlock_check_suspensions_ = 0;
  int max_threads_ = kDefaultMaxThreads;
};

}  // namespace minigo::runtime
