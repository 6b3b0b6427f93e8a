// Counts the spinning Ms: those that hold a P and are looking for work to steal. While there is
// one, whoever queues a G need not wake another thread.
//
// No wake-up is lost. A producer queues a G and then reads the count; a spinner lowers the count
// and then reads the queues. All four accesses are sequentially consistent, so one side sees the
// other.
#pragma once

#include <atomic>

#include "runtime/sched/p_table.h"
#include "runtime/sched/run_queues.h"

namespace minigo::runtime {

class Spinners {
 public:
  Spinners(Scheduler& scheduler, PTable& ps, const RunQueues& queues)
      : scheduler_(scheduler), ps_(ps), queues_(queues) {}

  int count() const { return count_.load(); }

  // Call it after queueing a G: if a P is idle and no M is spinning, it starts one that is.
  void wake_p() {
    if (count() == 0 && ps_.procs() > 1) wake_p_slowly();
  }
  // For work that `m` has queued. An M with no G is about to take one itself, and wakes nobody
  // unless there is more.
  void wake_p_for(const M& m) {
    if (m.g != nullptr || queues_.has_surplus(*m.p)) wake_p();
  }

  bool try_start(M& m);  // Refuses if enough Ms are spinning already.
  void start(M& m);
  void stop(M& m);

  // Counts an M before it is woken to spin, or takes that back if there is no M to wake.
  void reserve() { count_.fetch_add(1); }
  void cancel_reservation() { count_.fetch_sub(1); }

  // Work was seen while no P was idle, so the next M that would give up its P must spin instead.
  bool is_needed() const { return is_needed_.load(); }
  void set_needed(const SchedulerLock&, bool needed) { is_needed_ = needed; }

 private:
  void wake_p_slowly();

  Scheduler& scheduler_;
  PTable& ps_;
  const RunQueues& queues_;
  std::atomic<int> count_ = 0;
  std::atomic<bool> is_needed_ = false;
};

}  // namespace minigo::runtime
