#include "tools/seeded/strategy.h"

#include <algorithm>

namespace minigo::tools {
namespace {

// Past this many steps a run walks at random: under priorities, a goroutine that spins while it
// waits for a lower one would never let that one run.
constexpr uint64_t kPrioritySteps = 5000;

// Priorities cost a scan of every actor, so a larger crowd walks at random too.
constexpr size_t kLargestRanking = 256;

}  // namespace

Strategy::Strategy(uint64_t seed)
    : kind_(static_cast<Kind>(seed % 3)),
      random_(runtime::Random(~seed).next()),
      stickiness_(1U << random_.below(4)) {
  // The length of the run is unknown, so each seed guesses its order of magnitude.
  const uint32_t horizon = 8U << std::min(random_.below(9), random_.below(9));
  const uint32_t depth = 1 + random_.below(3);
  for (uint32_t i = 0; i + 1 < depth; ++i) change_points_[i] = 1 + random_.below(horizon);
}

std::string_view Strategy::name() const {
  constexpr std::string_view kNames[] = {"random walk", "priorities", "partial-order sampling"};
  return kNames[static_cast<size_t>(kind_)];
}

void Strategy::admit(Actor& actor) { actor.priority = random_priority(); }

void Strategy::advance(Actor& actor) {
  ++steps_;
  if (kind_ == Kind::PartialOrder) {
    actor.priority = random_priority();
  } else if (steps_ == change_points_[0] || steps_ == change_points_[1]) {
    demote(actor);
  }
}

void Strategy::demote(Actor& actor) {
  actor.priority = kind_ == Kind::PartialOrder ? random_priority() : --lowest_priority_;
}

size_t Strategy::pick(std::span<Actor* const> actors, bool last_is_running) {
  if (actors.size() == 1) return 0;
  if (kind_ == Kind::RandomWalk || steps_ > kPrioritySteps || actors.size() > kLargestRanking) {
    // In a crowd a paused goroutine waits very long, and each costs the race detector a long join.
    const auto count = static_cast<uint32_t>(actors.size());
    const uint32_t stickiness = count > kLargestRanking ? count / 8 : stickiness_;
    return last_is_running && random_.below(stickiness) != 0 ? count - 1 : random_.below(count);
  }
  const auto highest = std::ranges::max_element(actors, {}, &Actor::priority);
  if (kind_ == Kind::PartialOrder && (*highest)->object != nullptr) {
    for (Actor* rival : actors) {
      if (rival->object == (*highest)->object) rival->priority = random_priority();
    }
  }
  return static_cast<size_t>(highest - actors.begin());
}

}  // namespace minigo::tools
