// Every P that a scheduler has created, and the list of those that no M holds.
//
// The first procs() of them are in use. The rest are left over from a larger GOMAXPROCS.
#pragma once

#include <array>
#include <atomic>
#include <cstdint>
#include <vector>

#include "runtime/sched/p.h"
#include "runtime/sched/scheduler_lock.h"
#include "runtime/sched/scheduler_options.h"

namespace minigo::runtime {

class PTable {
 public:
  static constexpr int kMaxProcs = 1024;

  PTable(Heap& heap, const SchedulerOptions& options) : heap_(heap), options_(options) {}
  ~PTable();

  int procs() const { return procs_.load(std::memory_order_relaxed); }
  int created() const { return created_.load(); }
  P& operator[](int id) const { return *ps_[id].load(std::memory_order_acquire); }

  // Creates the Ps that are missing. No other thread may be running Go code.
  void set_procs(const SchedulerLock&, int procs);

  int idle_count() const { return idle_count_.load(); }
  bool all_idle() const { return idle_count() == procs(); }
  const std::vector<P*>& idle(const SchedulerLock&) const { return idle_; }
  void push_idle(const SchedulerLock&, P& p);
  // `preferred` if that is idle, or else the P that went idle last. Null if there is none.
  P* take_idle(const SchedulerLock&, P* preferred = nullptr);
  // Wakes `note` once, when an idle P is next taken.
  void wake_on_take(const SchedulerLock&, Note& note) { on_take_ = &note; }

 private:
  Heap& heap_;
  const SchedulerOptions& options_;
  std::atomic<int> procs_ = 0;
  std::atomic<int> created_ = 0;
  std::array<std::atomic<P*>, kMaxProcs> ps_ = {};

  alignas(kCacheLine) std::atomic<int> idle_count_ = 0;
  std::vector<P*> idle_;
  Note* on_take_ = nullptr;
};

// Gives `p` to an M that has none, or takes the P of `m` away.
void acquire_p(M& m, P& p);
P& release_p(M& m);

}  // namespace minigo::runtime
