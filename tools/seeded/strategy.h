// A strategy picks which goroutine goes next in a seeded run. No one of them finds every kind of
// bug soonest, so they take turns by seed.
#pragma once

#include <array>
#include <cstdint>
#include <span>
#include <string_view>

#include "runtime/sched/g.h"
#include "runtime/sched/random.h"

namespace minigo::tools {

// Something that can take the next step: a goroutine, or the clock of a run that stalls.
struct Candidate {
  runtime::G* g = nullptr;
  int64_t priority = 0;
  const void* object = nullptr;  // What its next operation works on, if that is known.
};

class Strategy {
 public:
  enum class Kind : uint8_t {
    // Any runnable goroutine may be next. Good at bugs that need many switches close together.
    RandomWalk,
    // PCT, probabilistic concurrency testing: the highest priority runs, and at up to two random
    // steps the running goroutine drops to the lowest. Good at bugs in which one gets far ahead.
    Priorities,
    // Partial-order sampling: each pending operation has a random priority, drawn again only when
    // another one touches the same object. It spends few runs on orders that make no difference.
    PartialOrder,
  };

  explicit Strategy(uint64_t seed);

  Kind kind() const { return kind_; }
  std::string_view name() const;

  void add(Candidate& candidate);      // It is new.
  void advance(Candidate& candidate);  // It has come to its next operation.
  void demote(
      Candidate& candidate);  // It has yielded or used up its time, and may be waiting for another.

  // The index of the next to go. If `last_is_running`, the last candidate has the processor now.
  size_t pick(std::span<Candidate* const> candidates, bool last_is_running);

 private:
  int64_t random_priority() { return static_cast<int64_t>(random_.next() >> 1); }

  const Kind kind_;
  runtime::Random random_;
  uint32_t stickiness_;  // A random walk considers a switch at one point in this many.
  std::array<uint64_t, 2> change_points_ = {};
  uint64_t steps_ = 0;
  int64_t lowest_priority_ = 0;
};

}  // namespace minigo::tools
