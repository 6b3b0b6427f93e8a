// A chooser that goes through schedules one after another, depth first. Nothing is saved of a
// program's state: each run repeats the steps of the last one up to a choice that it makes
// otherwise.
//
//   do run(enumerator); while (enumerator.advance(...) == Coverage::Partial);
//
// This class repeats steps and tries each ready case of every select. A derived one says which
// goroutines are worth trying at each step.
#pragma once

#include <cstdint>
#include <optional>
#include <vector>

#include "tools/explore/footprint.h"
#include "tools/seeded/spin_detector.h"

namespace minigo::tools {

enum class Coverage : uint8_t {
  Partial,
  Complete,
  TooLarge,  // A run has more steps or goroutines than are kept track of.
  Diverged,  // The same choices led somewhere else.
};

// From one choice of who goes next to the following one.
struct Step {
  struct CaseChoice {
    size_t index, count;
  };

  uint64_t actor = 0;  // The id of a Candidate.
  uint64_t actor_key = 0;
  std::vector<CaseChoice> cases;
  bool is_barrier = false;  // Nothing after it could have come before it.
  bool yields = false;
  Footprint footprint;
  std::vector<uint64_t> enabled;  // The goroutines that it started or woke.
};

class Enumerator : public Chooser {
 public:
  // After a run, prepares the next. A run `ended_abruptly` if one goroutine ended it for all.
  Coverage advance(bool ended_abruptly);
  // Before that, has the run made once more.
  void rewind();

  bool may_stall() const final { return may_stall_; }
  SpinDetector* spin_detector() final { return &spins_; }
  size_t pick(Candidates candidates, const Candidate* running) final;
  size_t pick_case(const Candidate& running, std::span<const uint32_t> ready) final;
  void on_start(Candidate& candidate, const runtime::G* parent) final;
  void on_wake(Candidate& candidate) final;
  void on_yield(Candidate& candidate) final;
  void on_clock_read() final;
  void on_main_returned() final;
  // A jump of the clock ends the wait, so the two conflict.
  void on_spin() final { on_clock_read(); }
  void on_endless_spin() final { is_tracking_ = false; }
  void on_idle_jump(bool is_short) final;

 protected:
  explicit Enumerator(bool may_stall) : may_stall_(may_stall) {}

  const std::vector<Step>& steps() const { return steps_; }

  // The run has come further than `steps`. Returns the index of the candidate to try first, or
  // nothing if all that can follow is covered by other runs. There are no candidates if the clock
  // has to jump, and then any index will do.
  virtual std::optional<size_t> open_step(Candidates candidates, const Candidate* running) = 0;
  // The steps from `first_new` on are not those of an earlier run. Returns false to start again.
  virtual bool study_run(size_t first_new, bool ended_abruptly) = 0;
  // All that can follow the last step has been tried. Returns another actor for it, or nothing, and
  // then the step is dropped.
  virtual std::optional<uint64_t> reopen_step() = 0;

 private:
  static constexpr size_t kMostSteps = 20'000;
  static constexpr uint64_t kMostGoroutines = 500;

  // Null unless the present step is taken for the first time.
  Step* new_step() {
    return is_tracking_ && depth_ == steps_.size() && depth_ > 0 ? &steps_.back() : nullptr;
  }
  std::optional<size_t> take_step(Candidates candidates, const Candidate* running);
  bool backtrack();

  const bool may_stall_;
  SpinDetector spins_;
  Coverage coverage_ = Coverage::Partial;
  std::vector<Step> steps_;
  size_t first_new_ = 0;

  // Of the present run.
  size_t depth_ = 0;
  size_t cases_picked_ = 0;  // In this step.
  size_t rotation_ = 0;
  bool has_second_goroutine_ = false;  // Until then, there is no order to choose.
  bool is_tracking_ = true;
};

}  // namespace minigo::tools
