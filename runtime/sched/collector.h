// Runs a garbage collection: it stops the world, gathers the roots and lends threads for marking.
// The marking and sweeping themselves are in runtime/gc/.
#pragma once

#include <atomic>
#include <functional>
#include <mutex>

#include "runtime/sched/g.h"
#include "runtime/sched/note.h"

namespace minigo::runtime {

class Collection;
class Scheduler;

class Collector {
 public:
  explicit Collector(Scheduler& scheduler) : scheduler_(scheduler) {}

  // runtime.GC. `m` is the caller's, and the position of its G must have been saved.
  void collect(M& m);
  // The same with the world already stopped. Before the usual roots are added, `trial_marking` may
  // add some and see what they reach.
  void collect_stopped(M& m, const std::function<void(Collection&)>& trial_marking = {});

  // From any thread: asks whichever P first reaches a safe point to collect.
  void request();
  void collect_if_requested(M& m);

  bool is_collecting() const { return is_collecting_.load(); }
  // Held while stacks are scanned. A thread with no P takes it before writing to a stack.
  std::mutex& stack_scan_mutex() { return stack_scan_mutex_; }

  bool add_timer_roots(Collection& collection);  // Returns whether any timer is set.
  void add_goroutine_roots(G& g, Collection& collection);

  // For a sleeping M that has been woken with M::WakeReason::HelpMark.
  void help_mark();

 private:
  void add_roots(Collection& collection);
  void mark_in_parallel(Collection& collection);

  Scheduler& scheduler_;
  std::atomic<bool> is_collecting_ = false;
  std::mutex stack_scan_mutex_;

  Collection* collection_ = nullptr;  // For the helpers.
  std::atomic<int> helpers_at_work_ = 0;
  Note helpers_done_;
};

}  // namespace minigo::runtime
