#include "runtime/sched/leaks.h"

#include <algorithm>

#include "runtime/gc/collection.h"
#include "runtime/sched/scheduler.h"

namespace minigo::runtime {
namespace {

bool waits_on_marked(const G& g, const Collection& collection) {
  for (uint32_t i = 0; i < g.select_count; ++i) {
    const void* channel = g.select_waiters[i].object;
    if (channel != nullptr && collection.is_marked(channel)) return true;
  }
  return g.wait_object != nullptr && collection.is_marked(g.wait_object);
}

// `select {}` in the main goroutine only keeps the program alive, and is no leak. A goroutine that
// waits for its bubble to be idle is held up by others, and it is they that have leaked.
bool blocks_on_purpose(const G& g) {
  if (g.wait_reason == WaitReason::BubbleRun || g.wait_reason == WaitReason::BubbleWait)
    return true;
  return g.id == 1 && g.wait_reason == WaitReason::SelectNoCases;
}

// Takes each goroutine that could be woken out of `blocked`, until no more can.
void mark_wakeable(RootScanner& roots, Collection& collection, std::vector<G*>& blocked) {
  Marker marker(collection.queue());
  const auto take_if_wakeable = [&](G* g) {
    if (!waits_on_marked(*g, collection)) return false;
    roots.add_goroutine(*g, marker);
    marker.mark();
    return true;
  };
  // A chain of goroutines is usually in the order of their ids, one way or the other.
  while (std::erase_if(blocked, take_if_wakeable) > 0) std::ranges::reverse(blocked);
}

}  // namespace

bool is_blocked(const G& g) {
  if (g.status() != GStatus::Waiting) return false;
  switch (g.wait_reason) {
    case WaitReason::None:
    case WaitReason::Sleep:
    case WaitReason::IoWait:
    case WaitReason::Finalizer:
    case WaitReason::Assist:
    case WaitReason::Collection:
    case WaitReason::External:
      return false;
    default:
      return true;
  }
}

Leaks mark_and_find_leaks(Scheduler& scheduler, Collection& collection) {
  Leaks leaks;
  RootScanner& roots = scheduler.collector().roots();
  Marker marker(collection.queue());
  marker.mark();

  leaks.all_blocked = true;
  std::vector<G*> live;
  for (G* g : scheduler.gs().live()) {
    const bool blocked = is_blocked(*g);
    const bool may_leak = blocked && !g->is_system && !blocks_on_purpose(*g);
    (may_leak ? leaks.lost : live).push_back(g);
    if (may_leak && waits_on_marked(*g, collection)) leaks.held_by_globals.push_back(g);
    leaks.all_blocked = leaks.all_blocked && (blocked || g->is_system);
  }
  if (roots.add_timers(marker)) leaks.all_blocked = false;
  for (G* g : live) roots.add_goroutine(*g, marker);
  marker.mark();
  mark_wakeable(roots, collection, leaks.lost);
  if (leaks.lost.empty()) return leaks;

  // A finalizer or a cleanup may yet close a channel.
  collection.mark_from_finalizers();
  mark_wakeable(roots, collection, leaks.lost);
  for (G* g : leaks.lost) roots.add_goroutine(*g, marker);
  marker.mark();
  std::ranges::sort(leaks.lost, {}, &G::id);
  return leaks;
}

}  // namespace minigo::runtime
