#include "tools/stuck/lock_waits.h"

#include <set>

#include "runtime/sched/leaks.h"
#include "tools/stuck/wait_cycle.h"
#include "vm/machine/machine.h"

namespace minigo::tools {

using runtime::G;
using runtime::WaitReason;

bool waits_for_lock(const G& g) {
  return g.status() == runtime::GStatus::Waiting &&
         (g.wait_reason == WaitReason::MutexLock || g.wait_reason == WaitReason::RWMutexLock ||
          g.wait_reason == WaitReason::RWMutexRLock);
}

LockWaits::LockWaits(vm::Machine& machine, const std::function<bool(const G&)>& has_waited_long) {
  const std::vector<G*> alive = machine.scheduler().gs().live();
  std::set<uint64_t> stuck;  // Other than on a lock, where it depends on that lock's holder.
  for (const G* g : alive) {
    if (runtime::is_blocked(*g) && !waits_for_lock(*g) && has_waited_long(*g)) stuck.insert(g->id);
  }
  const auto all_holders = machine.lock_holders().all(alive);
  for (const G* g : alive) {
    if (!waits_for_lock(*g) || !has_waited_long(*g)) continue;
    const auto [first, last] = all_holders.equal_range(g->wait_object);
    for (auto entry = first; entry != last; ++entry) {
      const vm::LockHolder& holder = entry->second;
      if (holder.goroutine != g->id) holders_[g->id].push_back(holder.goroutine);
      has_self_wait_ |= holder.goroutine == g->id;
      has_stuck_holder_ |= holder.has_ended || stuck.contains(holder.goroutine);
    }
  }
}

LockWaits::Evidence LockWaits::evidence() const {
  std::vector<uint64_t> waiters;
  waiters.reserve(holders_.size());
  for (const auto& [waiter, holders] : holders_) waiters.push_back(waiter);
  const auto blockers = [this](uint64_t id) {
    return holders_.contains(id) ? holders_.at(id) : std::vector<uint64_t>();
  };
  if (!find_wait_cycle(waiters, blockers).empty()) return Evidence::Cycle;
  if (has_self_wait_) return Evidence::WaitsForItself;
  return has_stuck_holder_ ? Evidence::StuckHolder : Evidence::None;
}

}  // namespace minigo::tools
