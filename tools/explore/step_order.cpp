#include "tools/explore/step_order.h"

#include <algorithm>

namespace minigo::tools {

void StepOrder::join(Clock& clock, const Clock& other) {
  clock.resize(std::max(clock.size(), other.size()));
  for (size_t i = 0; i < other.size(); ++i) clock[i] = std::max(clock[i], other[i]);
}

bool StepOrder::precedes(size_t step, const Clock& clock) const {
  return step < barrier_ || (actors_[step] < clock.size() && clock[actors_[step]] > step);
}

StepOrder::Clock& StepOrder::next_clock_of(uint64_t actor) {
  if (actor >= next_clocks_.size()) next_clocks_.resize(actor + 1);
  return next_clocks_[actor];
}

const std::vector<size_t>& StepOrder::add(const Step& step) {
  const size_t number = actors_.size();
  if (step.is_barrier) barrier_ = number;
  races_.clear();
  const Clock before = next_clock_of(step.actor);
  Clock clock = before;
  for (const Touch& touch : step.footprint.touches()) {
    if (trusts_wait_groups_ && touch.is_of_wait_group()) {
      order_in_wait_group(touch, before, clock);
    } else {
      order_after_conflicts(touch, before, clock);
    }
  }
  for (const Touch& touch : step.footprint.touches()) remember(touch);

  clock.resize(std::max<size_t>(clock.size(), step.actor + 1));
  clock[step.actor] = static_cast<uint32_t>(number + 1);
  next_clock_of(step.actor) = clock;
  for (const uint64_t woken : step.enabled) join(next_clock_of(woken), clock);
  actors_.push_back(step.actor);
  clocks_.push_back(std::move(clock));
  if (step.is_barrier) barrier_ = number + 1;
  return races_;
}

// A Lock cannot come before the Unlock that it needs, but it could have come before the last Lock.
void StepOrder::order_after_conflicts(const Touch& touch, const Clock& before, Clock& clock) {
  const History& history = histories_[touch.object];
  const auto race_with = [&](size_t earlier) {
    if (!precedes(earlier, before)) races_.push_back(earlier);
    join(clock, clocks_[earlier]);
  };
  const bool follows_reads = !touch.is_shared() && !history.reads.empty();
  if (follows_reads) std::ranges::for_each(history.reads, race_with);
  if (touch.kind == Touch::Kind::Lock) {
    std::ranges::for_each(history.since_lock, race_with);
    if (history.last_write) join(clock, clocks_[*history.last_write]);
  } else if (history.last_write && !follows_reads) {
    race_with(*history.last_write);
  }
}

void StepOrder::remember(const Touch& touch) {
  if (trusts_wait_groups_ && touch.is_of_wait_group()) return;
  const size_t number = actors_.size();
  History& history = histories_[touch.object];
  if (touch.is_shared()) return history.reads.push_back(number);
  history.last_write = number;
  history.reads.clear();
  if (touch.kind == Touch::Kind::Lock && !touch.blocks) history.since_lock.clear();
  if (touch.kind != Touch::Kind::Unlock) history.since_lock.push_back(number);
}

void StepOrder::order_in_wait_group(const Touch& touch, const Clock& before, Clock& clock) {
  const size_t number = actors_.size();
  WaitGroup& group = wait_groups_.try_emplace(touch.object, WaitGroup{touch.counter}).first->second;
  if (touch.kind == Touch::Kind::Add) {
    for (const size_t wait : group.waits) was_trust_misplaced_ |= !precedes(wait, before);
    group.adds.push_back({number, touch.change});
  } else if (touch.kind == Touch::Kind::Wait) {
    for (const auto& add : group.adds) was_trust_misplaced_ |= !precedes(add.step, before);
    for (size_t i = 0; i < group.dones.size() && !touch.blocks; ++i) {
      join(clock, clocks_[group.dones[i]]);
    }
    group.waits.push_back(number);
  } else {
    // The latest Add is matched first, since other goroutines are least likely to know of it.
    int64_t needed = -touch.change;
    for (auto add = group.adds.rbegin(); add != group.adds.rend() && needed > 0; ++add) {
      const int64_t taken = precedes(add->step, before) ? std::min(needed, add->unmatched) : 0;
      add->unmatched -= taken;
      needed -= taken;
    }
    was_trust_misplaced_ |= (group.unmatched_at_first -= needed) < 0;
    group.dones.push_back(number);
  }
}

// Such a run takes the steps in between that do not depend on `earlier`, and then the last. Any of
// those may go first that depends on none of the others.
std::vector<uint64_t> StepOrder::ways_to_reverse(size_t earlier) const {
  std::vector<uint64_t> ways;
  std::vector<size_t> first_steps;  // Of each actor among them.
  for (size_t step = earlier + 1; step < actors_.size(); ++step) {
    const Clock& clock = clocks_[step];
    if (step + 1 < actors_.size() && precedes(earlier, clock)) continue;
    const auto is_same_actor = [&](size_t other) { return actors_[other] == actors_[step]; };
    if (std::ranges::any_of(first_steps, is_same_actor)) continue;
    if (std::ranges::none_of(first_steps, [&](size_t other) { return precedes(other, clock); })) {
      ways.push_back(actors_[step]);
    }
    first_steps.push_back(step);
  }
  return ways;
}

}  // namespace minigo::tools
