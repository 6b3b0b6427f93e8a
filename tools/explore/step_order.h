// The order that the steps of one run must keep if they are to have the same effect, and the pairs
// of conflicting steps that could have come the other way round. Such a pair is called a race,
// though it is no data race.
#pragma once

#include <cstdint>
#include <unordered_map>
#include <vector>

#include "tools/explore/enumerator.h"

namespace minigo::tools {

class StepOrder {
 public:
  // If it `trusts_wait_groups`, it takes each Done to follow its Add, and each Add to be ordered
  // with each Wait, as they are in most programs. Then their order never matters.
  explicit StepOrder(bool trusts_wait_groups) : trusts_wait_groups_(trusts_wait_groups) {}

  // Steps are numbered as they are added. Returns the earlier ones that this one races with.
  const std::vector<size_t>& add(const Step& step);

  // The actors that could go first, in place of step `earlier`, in a run that has the last step
  // before it.
  std::vector<uint64_t> ways_to_reverse(size_t earlier) const;

  bool was_trust_misplaced() const { return was_trust_misplaced_; }

 private:
  // A vector clock: for each actor, one more than the number of its last step that comes before.
  using Clock = std::vector<uint32_t>;

  struct History {
    std::optional<size_t> last_write;
    std::vector<size_t> reads;       // Since then.
    std::vector<size_t> since_lock;  // The last to take the mutex, and all but unlocks since then.
  };

  struct WaitGroup {
    struct Add {
      size_t step;
      int64_t unmatched;
    };
    int64_t unmatched_at_first = 0;
    std::vector<Add> adds;
    std::vector<size_t> dones, waits;
  };

  static void join(Clock& clock, const Clock& other);
  bool precedes(size_t step, const Clock& clock) const;
  Clock& next_clock_of(uint64_t actor);
  void order_after_conflicts(const Touch& touch, const Clock& before, Clock& clock);
  void order_in_wait_group(const Touch& touch, const Clock& before, Clock& clock);
  void remember(const Touch& touch);

  const bool trusts_wait_groups_;
  bool was_trust_misplaced_ = false;
  size_t barrier_ = 0;  // The steps before this one come before all that follow.

  std::vector<uint64_t> actors_;    // By step.
  std::vector<Clock> clocks_;       // By step.
  std::vector<Clock> next_clocks_;  // By actor: what its next step is sure to follow.
  std::unordered_map<const void*, History> histories_;
  std::unordered_map<const void*, WaitGroup> wait_groups_;
  std::vector<size_t> races_;
};

}  // namespace minigo::tools
