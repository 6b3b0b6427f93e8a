#include "runtime/sched/g_pool.h"

#include <algorithm>
#include <utility>

namespace minigo::runtime {
namespace {

constexpr uint32_t kDeadGLimit = 64;
constexpr uint64_t kIdBatch = 16;

void move_some(GList& from, GList& to, uint32_t count) {
  for (; count > 0 && !from.empty(); --count) to.push_front(*from.pop_front());
}

}  // namespace

GPool::~GPool() {
  for (int id = 0; id < ps_.created(); ++id) {
    for (G* g = ps_[id].newest_g; g != nullptr;) {
      executor_.delete_g(std::exchange(g, g->allocated_before));
    }
  }
}

G& GPool::take(P& p) {
  G& g = reuse_or_create(p);
  g.id = next_id(p);
  return g;
}

G& GPool::reuse_or_create(P& p) {
  if (p.dead_gs.empty() && has_dead_.load(std::memory_order_relaxed)) {
    const std::lock_guard guard(dead_lock_);
    move_some(dead_, p.dead_gs, kDeadGLimit / 2);
    has_dead_.store(!dead_.empty(), std::memory_order_relaxed);
  }
  if (G* reused = p.dead_gs.pop_front()) return *reused;
  G* fresh = executor_.new_g();
  fresh->allocated_before = std::exchange(p.newest_g, fresh);
  fresh->waiter.g = fresh;
  return *fresh;
}

uint64_t GPool::next_id(P& p) {
  if (p.next_goroutine_id == p.goroutine_id_limit) {
    p.next_goroutine_id = next_id_.fetch_add(kIdBatch, std::memory_order_relaxed);
    p.goroutine_id_limit = p.next_goroutine_id + kIdBatch;
  }
  return p.next_goroutine_id++;
}

// The most recently used G is the first to be reused, as its stack is still in the cache.
void GPool::recycle(P& p, G& g) {
  if (p.dead_gs.size() >= kDeadGLimit) {
    GList surplus;
    move_some(p.dead_gs, surplus, kDeadGLimit / 2);
    const std::lock_guard guard(dead_lock_);
    surplus.append(dead_);
    dead_ = surplus;
    has_dead_.store(true, std::memory_order_relaxed);
  }
  p.dead_gs.push_front(g);
}

int64_t GPool::live_count() const {
  int64_t count = 0;
  for (int id = 0; id < ps_.created(); ++id) count += ps_[id].live_goroutines.load();
  return count;
}

std::vector<G*> GPool::live() const {
  std::vector<G*> gs;
  for (int id = 0; id < ps_.created(); ++id) {
    for (G* g = ps_[id].newest_g; g != nullptr; g = g->allocated_before) {
      if (g->status() != GStatus::Dead) gs.push_back(g);
    }
  }
  std::ranges::sort(gs, {}, &G::id);
  return gs;
}

uint64_t GPool::created_count() const {
  uint64_t count = next_id_.load() - 1;
  for (int id = 0; id < ps_.created(); ++id) {
    count -= ps_[id].goroutine_id_limit - ps_[id].next_goroutine_id;
  }
  return count;
}

}  // namespace minigo::runtime
