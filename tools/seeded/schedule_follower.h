// Makes a run follow a schedule, as far as that fits the program.
//
// The turns are taken in order. While the goroutine whose turn it is cannot run, others do, oldest
// first, but not those that the schedule has preempted. A goroutine is preempted at its moment even
// if it comes there out of turn. So a schedule still works when other code is added or taken away.
#pragma once

#include <map>
#include <optional>
#include <string>
#include <vector>

#include "tools/seeded/chooser.h"
#include "tools/seeded/moment_counter.h"
#include "tools/seeded/spin_detector.h"

namespace minigo::tools {

class ScheduleFollower final : public Chooser {
 public:
  explicit ScheduleFollower(const Schedule& schedule);

  // Once the run is over: whether it made the choice with this index.
  bool was_followed(size_t index) const { return states_[index] == State::Followed; }
  // The first choice that it did not make, as "LINE: reason".
  std::optional<std::string> first_misfit() const;
  // The id that the schedule's goroutine had in this run, if it was started.
  std::optional<uint64_t> id_of(uint64_t goroutine) const;

  bool may_stall() const override { return has_stall_; }
  SpinDetector* spin_detector() override { return schedule_.waits_in_spins ? &spins_ : nullptr; }
  size_t pick(Candidates candidates, const Candidate* running) override;
  size_t pick_case(const Candidate& running, std::span<const uint32_t> ready) override;
  void on_start(Candidate& candidate, const runtime::G* parent) override;
  void on_yield(Candidate& candidate) override;

 private:
  enum class State : uint8_t { Pending, Followed, Missed };

  struct Goroutine {
    std::optional<uint64_t> number;  // In the schedule.
    Moment moment;
    bool is_preempted = false;
    uint64_t selects = 0;
  };

  bool preempts(const Candidate& running);
  size_t next_turn(Candidates candidates, const Candidate* preempted);
  size_t fill_in(Candidates candidates, const Candidate* preempted) const;
  void settle(size_t index, State state);

  const Schedule& schedule_;
  bool has_stall_ = false;
  std::map<Moment, uint64_t> started_at_;
  std::map<Moment, size_t> preemptions_;
  std::multimap<Moment, size_t> selects_;

  SpinDetector spins_;
  MomentCounter moments_;
  std::vector<Goroutine> goroutines_;  // By id.
  std::map<uint64_t, uint64_t> ids_;
  std::vector<State> states_;  // Of each choice.
  size_t turn_ = 0;            // The first choice that is pending, other than a select.
  uint64_t delay_ = 0;         // How long it is since a turn was over.
};

}  // namespace minigo::tools
