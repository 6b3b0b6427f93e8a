// Takes a garbage collection through its phases. The marking itself is in runtime/gc/.
//
//   pause         The write barriers go on, and every root becomes something to scan.
//   marking       Beside the program: see MarkWorkers. A small heap is marked within the pause.
//   pause         The barriers are flushed. If that leaves much to mark, marking goes on.
//   after it      Finalizers are queued and weak pointers cleared. Then sweeping can begin.
//
// A whole collection does all of that in one pause. A seeded run has no other kind, so that it can
// be repeated, and a search for leaks needs one too.
//
// The phase changes only while the world is stopped, so it stands still for an M that has a P.
#pragma once

#include <atomic>
#include <functional>
#include <mutex>
#include <optional>

#include "runtime/gc/collection.h"
#include "runtime/sched/collection_log.h"
#include "runtime/sched/mark_workers.h"
#include "runtime/sched/p.h"
#include "runtime/sched/root_scanner.h"

namespace minigo::runtime {

// In each function `m` is the caller's, and the position of its G must have been saved.
class Collector {
 public:
  explicit Collector(Scheduler& scheduler)
      : scheduler_(scheduler), roots_(scheduler), workers_(scheduler, queue_) {}

  RootScanner& roots() { return roots_; }
  MarkWorkers& workers() { return workers_; }
  const CollectionLog& log() const { return log_; }

  // From any thread: asks whichever P first reaches a safe point to start a collection.
  void request();
  void request_periodic();  // Even though the heap has not grown.
  void collect_if_requested(M& m);

  // runtime.GC: `g` goes on once a collection has both begun and ended.
  Outcome force(G& g);

  // A whole collection, now. Before the usual roots are added, `trial_marking` may add some and see
  // what they reach.
  void collect(M& m, const std::function<void(Collection&)>& trial_marking = {});
  // The same with the world already stopped.
  void collect_stopped(M& m, const std::function<void(Collection&)>& trial_marking = {});

  // For a G at a safe point whose P has kInDebt or kMark up.
  Outcome settle(G& g);
  // Whether `p` should not go idle.
  bool has_work_for(const P& p) const;

  // For MarkWorkers, when there seems to be nothing left to mark.
  void try_to_finish(M& m);
  // With the world stopped: makes the barrier of every P suit the phase.
  void set_barriers();
  // `m` may be null.
  void note_end_of_sweeping(const M* m);

 private:
  bool is_wanted();
  bool try_to_stop_world(M& m, const std::function<bool()>& is_still_needed);
  void start(M& m);
  void begin(M& m, CollectorPause kind);
  void begin_pause(M& m, CollectorPause kind);
  void end_pause(M& m);
  bool mark_the_rest(M& m, int64_t nanoseconds);
  void check_marking();
  void end_marking(M& m);
  void finish(M& m);
  void finish_after_pause(M& m);

  Scheduler& scheduler_;
  MarkQueue queue_;
  RootScanner roots_;
  MarkWorkers workers_;
  CollectionLog log_;
  std::atomic<bool> is_sweeping_ = false;
  std::atomic<bool> is_under_way_ = false;

  // These belong to the M that has stopped the world, or is finishing after that.
  std::optional<Collection> collection_;
  CollectionRecord record_;
  MarkWorkers::Times earlier_marking_ = {};
  int64_t last_marking_time_ = 0;
  int64_t pause_start_ = 0;
  GList to_wake_;  // When this collection has ended.

  std::mutex mutex_;  // Guards the fields below.
  GList forcing_;     // Waiting for the next collection.
  bool is_periodic_due_ = false;
};

}  // namespace minigo::runtime
