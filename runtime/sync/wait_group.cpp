#include "runtime/sync/wait_group.h"

#include "runtime/sched/scheduler.h"
#include "runtime/sync/semaphore.h"

namespace minigo::runtime {
namespace {

int32_t counter(uint64_t state) { return static_cast<int32_t>(state >> 32); }
uint32_t waiters(uint64_t state) { return static_cast<uint32_t>(state & ~WaitGroup::kInBubble); }
bool is_in_bubble(uint64_t state) { return (state & WaitGroup::kInBubble) != 0; }

bool is_in_bubble_of(const G& g, const WaitGroup& group, uint64_t state) {
  return is_in_bubble(state) && group.bubble == bubble_id(g);
}

constexpr const char* kAddedInsideAndOutside =
    "sync: WaitGroup.Add called from inside and outside synctest bubble";

// Adds `change` for a member of a bubble, claiming the group for that bubble in the same step.
Outcome add_in_bubble(const G& g, WaitGroup& group, uint64_t change, uint64_t& state) {
  uint64_t before = group.state.load();
  do {
    if (before == 0) {
      group.bubble = bubble_id(g);
    } else if (!is_in_bubble(before)) {
      return Outcome::fatal(kAddedInsideAndOutside);
    } else if (group.bubble != bubble_id(g)) {
      return Outcome::fatal("sync: WaitGroup.Add called from multiple synctest bubbles");
    }
    state = (before | WaitGroup::kInBubble) + change;
  } while (!group.state.compare_exchange_weak(before, state));
  return Outcome::done();
}

Outcome pass(G& g, WaitGroup& group) {
  emit(*g.m, EventKind::WaitGroupPass, &g, &group);
  return Outcome::done();
}

Outcome pass_after_waiting(G& g, WaitGroup& group) {
  if (group.state.load() == 0) return pass(g, group);
  return Outcome::string_panic("sync: WaitGroup is reused before previous Wait has returned");
}

Outcome resume_wait(G& g) { return pass_after_waiting(g, *static_cast<WaitGroup*>(g.wait_object)); }

}  // namespace

bool is_idle(const WaitGroup& group) { return counter(group.state.load()) == 0; }
bool has_waiters(const WaitGroup& group) { return waiters(group.state.load()) != 0; }

Outcome add(G& g, WaitGroup& group, int64_t delta) {
  emit(*g.m, EventKind::WaitGroupAdd, &g, &group, delta);
  const uint64_t change = static_cast<uint64_t>(delta) << 32;
  uint64_t state = 0;
  if (g.bubble != nullptr && g.m->scheduler.heap().object_start(&group) != nullptr) [[unlikely]] {
    const Outcome outcome = add_in_bubble(g, group, change, state);
    if (outcome.failed()) return outcome;
  } else {
    state = group.state.fetch_add(change) + change;
    if (is_in_bubble(state)) return Outcome::fatal(kAddedInsideAndOutside);
  }
  if (counter(state) < 0) return Outcome::string_panic("sync: negative WaitGroup counter");
  if (waiters(state) == 0) return Outcome::done();

  const bool left_zero = delta > 0 && counter(state) == static_cast<int32_t>(delta);
  if (counter(state) > 0 && !left_zero) return Outcome::done();
  if (left_zero || !group.state.compare_exchange_strong(state, 0)) {
    return Outcome::string_panic("sync: WaitGroup misuse: Add called concurrently with Wait");
  }
  for (uint32_t i = 0; i < waiters(state); ++i) release_semaphore(g, group.semaphore);
  return Outcome::done();
}

Outcome wait(G& g, WaitGroup& group) {
  uint64_t state = group.state.load();
  do {
    if (counter(state) == 0) {
      const bool leaves_bubble = waiters(state) == 0 && is_in_bubble_of(g, group, state);
      if (leaves_bubble) group.state.compare_exchange_strong(state, 0);
      return pass(g, group);
    }
  } while (!group.state.compare_exchange_weak(state, state + 1));
  SemaphoreWait how{WaitReason::WaitGroupWait, &group, resume_wait};
  if (is_in_bubble_of(g, group, state)) how.source = WakeSource::OwnBubble;
  const Outcome outcome = acquire_semaphore(g, group.semaphore, how);
  return outcome.is_parked() ? outcome : pass_after_waiting(g, group);
}

}  // namespace minigo::runtime
