// Gives the collector the roots that the scheduler knows of: goroutines and timers.
//
// While the program runs beside marking, each G is scanned once, by whoever gets to it first: a
// marker that goes down the list of all Gs, or the M that is about to run it. So a G that is
// running has always been scanned, and one that has not been has not run since marking began.
//
// G::scan_state settles who does it. It flips between 0 and 1 from one collection to the next, and
// is kBeingScanned on the way.
#pragma once

#include <atomic>
#include <cstdint>
#include <mutex>
#include <vector>

#include "runtime/sched/g.h"

namespace minigo::runtime {

class Collection;
class Marker;
class Scheduler;
class TimerHeap;

class RootScanner {
 public:
  explicit RootScanner(Scheduler& scheduler) : scheduler_(scheduler) {}

  // With the world stopped.
  void add_goroutine(G& g, Marker& marker);
  bool add_timers(Marker& marker);  // Returns whether any is set.
  void add_all(Marker& marker);     // With the executor's.

  // With the world stopped: makes every root something to be scanned, in the jobs below.
  void begin(Collection& collection);
  bool has_jobs() const { return has_jobs_.load(); }
  // Returns false if none was left.
  bool do_job(Marker& marker);

  // `m` has a P, and is about to run `g`, or to go on with it after the world has been stopped.
  void scan_before_running(M& m, G& g) {
    if (!is_scanned(g)) [[unlikely]]
      scan_now(m, g);
  }
  // For a G that is about to become a new goroutine. What it is given comes from a scanned stack.
  void count_as_scanned(G& g) {
    if (!is_scanned(g) && claim(g)) g.scan_state.store(scanned_, std::memory_order_release);
  }

 private:
  static constexpr uint8_t kBeingScanned = 2;

  bool is_scanned(const G& g) const {
    return g.scan_state.load(std::memory_order_acquire) == scanned_;
  }
  bool try_claim(G& g) const;
  bool claim(G& g) const;  // False once another thread has scanned it.
  void scan_claimed(G& g, Marker& marker);
  void scan_now(M& m, G& g);
  std::vector<TimerHeap*> timer_heaps() const;

  Scheduler& scheduler_;
  uint8_t scanned_ = 0;  // It changes only while the world is stopped.

  std::atomic<bool> has_jobs_ = false;
  std::mutex mutex_;                       // Guards the jobs.
  Collection* with_finalizers_ = nullptr;  // Until that job is taken.
  std::vector<TimerHeap*> timer_heaps_;
  std::vector<G*> g_lists_;  // What is left of each P's.
};

}  // namespace minigo::runtime
