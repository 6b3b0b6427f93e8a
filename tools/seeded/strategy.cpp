#include "tools/seeded/strategy.h"

#include <algorithm>
#include <bit>
#include <limits>

namespace minigo::tools {
namespace {

using runtime::SyncKind;

// Past this many steps a run walks at random: under priorities, a goroutine that spins while it
// waits for a lower one would never let that one run. Busy work is expected under RareSharing.
constexpr uint64_t kPrioritySteps = 5000;
constexpr uint64_t kRareSharingSteps = 50'000;

// Priorities cost a scan of every candidate, so with more than this many the run walks at random.
constexpr size_t kLargestRanking = 256;

}  // namespace

// Consecutive seeds take turns among the strategies, and every fourth such group may stall the
// clock. The first that does is seed 12, so a search finds a failure with no stall first if one is
// easy.
bool Strategy::stalls(uint64_t seed) { return seed / kKinds % 4 == 3; }

Strategy::Strategy(uint64_t seed, OwnPosition own_position)
    : kind_(static_cast<Kind>(seed % kKinds)),
      may_stall_(stalls(seed)),
      own_position_(own_position),
      random_(runtime::Random(~seed).next()),
      stickiness_(1U << random_.below(4)),
      most_uses_(4U << 2 * random_.below(4)),
      most_sharers_(2 << random_.below(4)),
      needs_own_code_(random_.below(4) != 0) {
  // The length of the run is unknown, so each seed guesses its order of magnitude.
  const uint32_t guessed_steps = 8U << std::min(random_.below(9), random_.below(9));
  const uint32_t depth = 1 + random_.below(3);
  for (uint32_t i = 0; i + 1 < depth; ++i) change_points_[i] = 1 + random_.below(guessed_steps);
}

void Strategy::on_start(Candidate& candidate, const runtime::G*) {
  candidate.priority = random_priority();
  on_wake(candidate);
}

void Strategy::on_wake(Candidate& candidate) {
  if (kind_ == Kind::RareSharing) candidate.priority = kUrgent + random_priority();
}

// It may be waiting for another goroutine.
void Strategy::on_yield(Candidate& candidate) {
  candidate.priority = kind_ == Kind::Priorities ? --lowest_priority_ : random_priority();
}

size_t Strategy::pick_case(const Candidate&, std::span<const uint32_t> ready) {
  return random_.below(static_cast<uint32_t>(ready.size()));
}

size_t Strategy::pick(Candidates candidates, const Candidate* running) {
  if (candidates.size() == 1) return 0;
  const uint64_t most_steps = kind_ == Kind::RareSharing ? kRareSharingSteps : kPrioritySteps;
  if (kind_ == Kind::RandomWalk || ++steps_ > most_steps || candidates.size() > kLargestRanking) {
    return walk(candidates.size(), running != nullptr);
  }
  if (running != nullptr) advance(*candidates.back());
  return highest_priority(candidates);
}

// With many goroutines, switches are made rarer: a paused one waits very long, and each switch
// costs the race detector a join of large clocks.
size_t Strategy::walk(size_t count, bool last_is_running) {
  const auto bound = static_cast<uint32_t>(count);
  const uint32_t stickiness = count > kLargestRanking ? bound / 8 : stickiness_;
  return last_is_running && random_.below(stickiness) != 0 ? count - 1 : random_.below(bound);
}

// The running goroutine has come to its next operation.
void Strategy::advance(Candidate& candidate) {
  if (kind_ == Kind::Priorities) {
    if (steps_ == change_points_[0] || steps_ == change_points_[1]) on_yield(candidate);
  } else if (kind_ == Kind::PartialOrder || is_rare(candidate)) {
    candidate.priority = random_priority();
  } else {
    candidate.priority = std::numeric_limits<int64_t>::max();
  }
}

// A loop may use a new object each time round, so the uses of the line count as well.
bool Strategy::is_rare(const Candidate& candidate) {
  if (candidate.next.kind == SyncKind::Unlock) return false;
  const void* position = own_position_(*candidate.g);
  if (position == nullptr ? needs_own_code_ : ++usage_[position].count > most_uses_) return false;
  if (candidate.next.object == nullptr) return true;
  Usage& usage = usage_[candidate.next.object];
  usage.goroutines |= uint64_t{1} << candidate.id % 64;
  return ++usage.count <= most_uses_ && std::popcount(usage.goroutines) <= most_sharers_;
}

size_t Strategy::highest_priority(Candidates candidates) {
  size_t index = 0;
  for (size_t i = 0; i < candidates.size(); ++i) {
    if (candidates[i]->priority == 0) candidates[i]->priority = random_priority();
    if (candidates[i]->priority >= candidates[index]->priority) index = i;
  }
  Candidate& highest = *candidates[index];
  if (highest.is_clock()) highest.priority = 0;
  if (kind_ != Kind::Priorities && highest.priority < kUrgent && highest.next.object != nullptr) {
    for (Candidate* rival : candidates) {
      if (rival->next.object == highest.next.object) rival->priority = random_priority();
    }
  }
  return index;
}

}  // namespace minigo::tools
