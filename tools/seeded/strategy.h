// A strategy draws the choices of a run from its seed. No one of them finds every kind of bug
// soonest, so they take turns by seed.
#pragma once

#include <array>
#include <cstdint>
#include <string_view>
#include <unordered_map>

#include "tools/seeded/chooser.h"

namespace minigo::tools {

class Strategy final : public Chooser {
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
    // The same, but only for operations on what few goroutines share and seldom use. All others go
    // first, so that goroutines meet at the rare ones however much busy work lies between them.
    RareSharing,
  };
  static constexpr uint64_t kKinds = 4;

  // Says where in the program's own code a goroutine is, or null if it is deep in the library.
  using OwnPosition = const void* (*)(const runtime::G&);

  static bool stalls(uint64_t seed);

  Strategy(uint64_t seed, OwnPosition own_position);

  bool may_stall() const override { return may_stall_; }
  size_t pick(Candidates candidates, const Candidate* running) override;
  size_t pick_case(const Candidate& running, std::span<const uint32_t> ready) override;
  void on_start(Candidate& candidate, const runtime::G* parent) override;
  void on_wake(Candidate& candidate) override;
  void on_yield(Candidate& candidate) override;

 private:
  struct Usage {
    uint32_t count = 0;
    uint64_t goroutines = 0;  // A bit for each, by the low bits of its id.
  };

  // Priorities from here up are for what RareSharing does not hold back.
  static constexpr int64_t kUrgent = int64_t{1} << 62;

  int64_t random_priority() { return static_cast<int64_t>(random_.next() >> 3) + 1; }
  void advance(Candidate& candidate);
  bool is_rare(const Candidate& candidate);
  size_t walk(size_t count, bool last_is_running);
  size_t highest_priority(Candidates candidates);

  const Kind kind_;
  const bool may_stall_;
  const OwnPosition own_position_;
  runtime::Random random_;
  uint32_t stickiness_;  // A random walk considers a switch at one point in this many.
  uint64_t steps_ = 0;

  std::array<uint64_t, 2> change_points_ = {};
  int64_t lowest_priority_ = 0;

  // What counts as rare under this seed.
  uint32_t most_uses_;
  int most_sharers_;
  bool needs_own_code_;
  std::unordered_map<const void*, Usage> usage_;  // Of objects, and of positions in the code.
};

}  // namespace minigo::tools
