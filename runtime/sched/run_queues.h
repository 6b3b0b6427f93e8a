// Where runnable Gs wait: each P's own queue (run_queue.h), and behind those the global queue.
#pragma once

#include <atomic>
#include <cstdint>

#include "runtime/sched/p.h"
#include "runtime/sched/scheduler_lock.h"

namespace minigo::runtime {

class RunQueues {
 public:
  explicit RunQueues(Scheduler& scheduler) : scheduler_(scheduler) {}

  // For the scheduling policy. Other code calls SchedulingPolicy::enqueue.
  void put_runnext(M& m, G& g);
  void put_local(M& m, G& g);
  void put_global(M& m, G& g);

  // Takes this P's fair share of the global queue, up to `limit`. The first is returned and the
  // rest join the P's ring, which must have room.
  G* take_global(M& m, uint32_t limit);

  // Each leaves `gs` empty.
  void append_global(const SchedulerLock&, GList& gs);
  void prepend_global(const SchedulerLock&, GList& gs);
  const GList& global(const SchedulerLock&) const { return global_; }

  // Readies parked Gs for a caller that has no P to put them on, and starts an M for each idle P.
  // `m` is null on a thread that is not an M.
  void inject(const M* m, GList gs);
  // Wakes one parked G from a thread that is not the scheduler's.
  void ready_from_outside(G& g);

  bool has_global_work() const { return global_size_.load() != 0; }
  bool has_any_work() const;
  // Whether more is queued within reach of `p` than the one G that its M is about to take.
  bool has_surplus(const P& p) const;

 private:
  bool spill(M& m, G& g);

  Scheduler& scheduler_;
  alignas(kCacheLine) GList global_;
  std::atomic<uint32_t> global_size_ = 0;
};

}  // namespace minigo::runtime
