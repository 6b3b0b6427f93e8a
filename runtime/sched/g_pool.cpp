// Where a new G comes from. Each P keeps dead ones and spare ids, and shares them in batches.
#include "runtime/sched/scheduler.h"

namespace minigo::runtime {
namespace {

constexpr uint32_t kDeadGLimit = 64;
constexpr uint64_t kIdBatch = 16;

void move_some(GList& from, GList& to, uint32_t count) {
  for (; count > 0 && !from.empty(); --count) to.push_front(*from.pop_front());
}

}  // namespace

G* Scheduler::new_g(P& p) {
  if (p.dead_gs.empty() && has_dead_gs_.load(std::memory_order_relaxed)) {
    const std::lock_guard guard(dead_gs_lock_);
    move_some(dead_gs_, p.dead_gs, kDeadGLimit / 2);
    has_dead_gs_.store(!dead_gs_.empty(), std::memory_order_relaxed);
  }
  if (G* reused = p.dead_gs.pop_front()) return reused;
  G* fresh = p.created_gs.emplace_back(executor_.new_g());
  fresh->waiter.g = fresh;
  return fresh;
}

// The most recently used G is the first to be reused, as its stack is still in the cache.
void Scheduler::recycle(P& p, G& g) {
  if (p.dead_gs.size() >= kDeadGLimit) {
    GList surplus;
    move_some(p.dead_gs, surplus, kDeadGLimit / 2);
    const std::lock_guard guard(dead_gs_lock_);
    surplus.append(dead_gs_);
    dead_gs_ = surplus;
    has_dead_gs_.store(true, std::memory_order_relaxed);
  }
  p.dead_gs.push_front(g);
}

uint64_t Scheduler::goroutines_created() const {
  uint64_t count = next_goroutine_id_.load() - 1;
  for (int id = 0; id < p_count_; ++id) count -= p(id).goroutine_id_limit - p(id).next_goroutine_id;
  return count;
}

void Scheduler::assign_id(P& p, G& g) {
  if (p.next_goroutine_id == p.goroutine_id_limit) {
    p.next_goroutine_id = next_goroutine_id_.fetch_add(kIdBatch, std::memory_order_relaxed);
    p.goroutine_id_limit = p.next_goroutine_id + kIdBatch;
  }
  g.id = p.next_goroutine_id++;
}

}  // namespace minigo::runtime
