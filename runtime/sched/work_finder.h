// How an M finds its next G, and what it does when there is none. The order is Go's.
#pragma once

#include <cstdint>

#include "runtime/sched/p.h"
#include "runtime/sched/scheduling_policy.h"

namespace minigo::runtime {

class WorkFinder {
 public:
  static constexpr uint32_t kGlobalQueueInterval = 61;

  explicit WorkFinder(Scheduler& scheduler) : scheduler_(scheduler) {}

  // Waits for as long as need be. Finds nothing only if `m` has ended.
  Pick find_runnable(M& m);

  // The steps of find_runnable, in order.

  Pick find_local(M& m);
  Pick find_elsewhere(M& m);  // The global queue, the poller, and then other Ps.
  // A spinner that has found a G stops, and wakes another M if there is more to do.
  void stop_spinning(M& m);
  // Returns false, and keeps the P, if there is a reason to look again.
  bool give_up_p(M& m);
  // Returns whether `m` saw work after all, and has a P and is spinning again.
  bool recheck_after_spinning(M& m);

  // Whether a G is queued or a timer is unwatched.
  bool has_unattended_work() const;

 private:
  Pick steal(M& m);
  Pick steal_runnext(M& m, bool& worth_another_look);
  Pick run_polled(M& m, GList gs);
  Pick wait_for_work(M& m);
  Pick wait_in_poller(M& m);

  Scheduler& scheduler_;
};

}  // namespace minigo::runtime
