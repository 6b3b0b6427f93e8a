#include "tools/seeded/strategy.h"

#include <algorithm>

namespace minigo::tools {
namespace {

// Past this many steps a run walks at random: under priorities, a goroutine that spins while it
// waits for a lower one would never let that one run.
constexpr uint64_t kPrioritySteps = 5000;

// Priorities cost a scan of every candidate, so with more than this many the run walks at random.
constexpr size_t kLargestRanking = 256;

}  // namespace

Strategy::Strategy(uint64_t seed)
    : kind_(static_cast<Kind>(seed % 3)),
      random_(runtime::Random(~seed).next()),
      stickiness_(1U << random_.below(4)) {
  // The length of the run is unknown, so each seed guesses its order of magnitude.
  const uint32_t guessed_steps = 8U << std::min(random_.below(9), random_.below(9));
  const uint32_t depth = 1 + random_.below(3);
  for (uint32_t i = 0; i + 1 < depth; ++i) change_points_[i] = 1 + random_.below(guessed_steps);
}

std::string_view Strategy::name() const {
  constexpr std::string_view kNames[] = {"random walk", "priorities", "partial-order sampling"};
  return kNames[static_cast<size_t>(kind_)];
}

void Strategy::add(Candidate& candidate) { candidate.priority = random_priority(); }

void Strategy::advance(Candidate& candidate) {
  ++steps_;
  if (kind_ == Kind::PartialOrder) {
    candidate.priority = random_priority();
  } else if (steps_ == change_points_[0] || steps_ == change_points_[1]) {
    demote(candidate);
  }
}

void Strategy::demote(Candidate& candidate) {
  candidate.priority = kind_ == Kind::PartialOrder ? random_priority() : --lowest_priority_;
}

size_t Strategy::pick(std::span<Candidate* const> candidates, bool last_is_running) {
  if (candidates.size() == 1) return 0;
  if (kind_ == Kind::RandomWalk || steps_ > kPrioritySteps || candidates.size() > kLargestRanking) {
    // With many goroutines, switches are made rarer: a paused one waits very long, and each switch
    // costs the race detector a join of large clocks.
    const auto count = static_cast<uint32_t>(candidates.size());
    const uint32_t stickiness = count > kLargestRanking ? count / 8 : stickiness_;
    return last_is_running && random_.below(stickiness) != 0 ? count - 1 : random_.below(count);
  }
  const auto highest = std::ranges::max_element(candidates, {}, &Candidate::priority);
  if (kind_ == Kind::PartialOrder && (*highest)->object != nullptr) {
    for (Candidate* rival : candidates) {
      if (rival->object == (*highest)->object) rival->priority = random_priority();
    }
  }
  return static_cast<size_t>(highest - candidates.begin());
}

}  // namespace minigo::tools
