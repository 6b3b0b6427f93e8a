#include "runtime/chan/wait_group.h"

#include "runtime/chan/semaphore.h"
#include "runtime/sched/p.h"

namespace minigo::runtime {
namespace {

int32_t counter(uint64_t state) { return static_cast<int32_t>(state >> 32); }
uint32_t waiters(uint64_t state) { return static_cast<uint32_t>(state); }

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

Outcome add(G& g, WaitGroup& group, int64_t delta) {
  emit(*g.m, EventKind::WaitGroupAdd, &g, &group, delta);
  const uint64_t change = static_cast<uint64_t>(delta) << 32;
  uint64_t state = group.state.fetch_add(change) + change;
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
    if (counter(state) == 0) return pass(g, group);
  } while (!group.state.compare_exchange_weak(state, state + 1));
  const Outcome outcome =
      acquire_semaphore(g, group.semaphore, {WaitReason::WaitGroupWait, &group, resume_wait});
  return outcome.is_parked() ? outcome : pass_after_waiting(g, group);
}

}  // namespace minigo::runtime
