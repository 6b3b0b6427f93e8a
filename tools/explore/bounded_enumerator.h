// Tries every schedule that has at most so many preemptions.
//
// Dpor cannot be bounded like that: the one schedule that it tries of many alike may be the one
// with most preemptions. So this tries every choice, and gives up on a run once its steps so far
// are a reordering of an earlier run's that conflicting steps take no part in (Musuvathi and
// Qadeer, 2007).
#pragma once

#include <cstdint>
#include <unordered_map>
#include <vector>

#include "tools/explore/enumerator.h"

namespace minigo::tools {

class BoundedEnumerator final : public Enumerator {
 public:
  // Unless it `reduces`, it gives up on nothing. The other enumerators are tested against that.
  BoundedEnumerator(bool may_stall, uint64_t most_preemptions, bool reduces)
      : Enumerator(may_stall), most_preemptions_(most_preemptions), reduces_(reduces) {}

 private:
  struct Node {
    std::vector<uint64_t> untried;
    uint64_t preemptions;  // Up to and including the present step.
    uint64_t preemptions_of_untried;
  };

  // The hash of a step covers its actor's last step, and those that it conflicts with. So the sum
  // over all steps does not depend on the order of those that do not conflict.
  struct PartialOrderHash {
    struct Object {
      uint64_t last_write = 0, reads = 0;
    };
    void add(const Step& step);

    size_t steps = 0;
    uint64_t sum = 0;
    std::unordered_map<uint64_t, uint64_t> actors;
    std::unordered_map<const void*, Object> objects;
  };

  std::optional<size_t> open_step(Candidates candidates, const Candidate* running) override;
  bool study_run(size_t first_new, bool ended_abruptly) override;
  std::optional<uint64_t> reopen_step() override;

  bool is_covered(Candidates candidates, const Candidate* running, uint64_t preemptions);

  const uint64_t most_preemptions_;
  const bool reduces_;
  std::vector<Node> nodes_;  // One for each step.
  PartialOrderHash hash_;
  std::unordered_map<uint64_t, uint64_t> fewest_preemptions_;  // By which each state was reached.
};

}  // namespace minigo::tools
