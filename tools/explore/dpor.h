// Dynamic partial-order reduction, with source sets and sleep sets (Abdulla, Aronis, Jonsson and
// Sagonas, 2014). It runs one schedule, finds the conflicting steps that could have come the other
// way round, and tries only the choices that reverse those.
//
// A goroutine that is about to lock a mutex that is held is not tried until it can have it, or
// until nothing else can run. When it begins to wait makes no difference to anyone.
//
// A goroutine that has spun is not tried again until the clock jumps. Its turn had no effect, so
// any run in which it goes on has a twin in which it took that turn later. That twin is found
// because the poll races with whatever changed its result.
#pragma once

#include <vector>

#include "tools/explore/enumerator.h"
#include "tools/explore/step_order.h"

namespace minigo::tools {

class Dpor final : public Enumerator {
 public:
  explicit Dpor(bool may_stall) : Enumerator(may_stall) {}

 private:
  // All that follows its step from here has been tried, and stays so until a conflicting step.
  struct Sleeper {
    uint64_t actor;
    Footprint footprint;
  };

  // The state before a step.
  struct Node {
    bool is_asleep(uint64_t actor) const;
    bool can_run(uint64_t actor) const;
    bool is_wanted(uint64_t actor) const;
    void want(uint64_t actor);
    void want_all();

    std::vector<uint64_t> runnable;
    std::vector<Step> blocked;     // What those that are held back would do.
    std::vector<uint64_t> wanted;  // Those that have been tried, or are to be.
    std::vector<Sleeper> sleepers;
    Footprint tried;  // Of the present actor, with any case of its select.
  };

  std::optional<size_t> open_step(Candidates candidates, const Candidate* running) override;
  bool study_run(size_t first_new, bool ended_abruptly) override;
  std::optional<uint64_t> reopen_step() override;

  Node node_for(Candidates candidates) const;
  void reverse_races(StepOrder& order, const Step& step, bool is_new);

  std::vector<Node> nodes_;         // One for each step.
  bool trusts_wait_groups_ = true;  // See StepOrder.
};

}  // namespace minigo::tools
