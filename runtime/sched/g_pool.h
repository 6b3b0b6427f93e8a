// Where a new G comes from. Each P keeps dead Gs and spare ids, and shares them in batches.
#pragma once

#include <atomic>
#include <cstdint>
#include <vector>

#include "runtime/sched/executor.h"
#include "runtime/sched/p_table.h"

namespace minigo::runtime {

class GPool {
 public:
  GPool(Executor& executor, PTable& ps) : executor_(executor), ps_(ps) {}
  ~GPool();

  // A dead G with a fresh id.
  G& take(P& p);
  void recycle(P& p, G& g);

  int64_t live_count() const;  // Not counting system goroutines.

  // These two need the world stopped, or a deadlock.
  std::vector<G*> live() const;  // In the order of their ids.
  uint64_t created_count() const;

 private:
  G& reuse_or_create(P& p);
  uint64_t next_id(P& p);

  Executor& executor_;
  PTable& ps_;

  alignas(kCacheLine) std::atomic<uint64_t> next_id_ = 1;
  SpinLock dead_lock_;
  GList dead_;
  std::atomic<bool> has_dead_ = false;
};

}  // namespace minigo::runtime
