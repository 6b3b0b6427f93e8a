// Writes down every choice that another chooser makes, so that a follower repeats the run exactly.
#pragma once

#include "tools/seeded/chooser.h"
#include "tools/seeded/moment_counter.h"

namespace minigo::tools {

class ScheduleRecorder final : public Chooser {
 public:
  // Fills in the goroutines and choices of `schedule`. It calls goroutines by their ids.
  ScheduleRecorder(Chooser& chooser, Schedule& schedule) : chooser_(chooser), schedule_(schedule) {}

  bool may_stall() const override { return chooser_.may_stall(); }
  SpinDetector* spin_detector() override { return chooser_.spin_detector(); }
  size_t pick(Candidates candidates, const Candidate* running) override;
  size_t pick_case(const Candidate& running, std::span<const uint32_t> ready) override;
  void on_start(Candidate& candidate, const runtime::G* parent) override;
  void on_wake(Candidate& candidate) override { chooser_.on_wake(candidate); }
  void on_yield(Candidate& candidate) override { chooser_.on_yield(candidate); }
  void on_clock_read() override { chooser_.on_clock_read(); }
  void on_main_returned() override { chooser_.on_main_returned(); }
  void on_spin() override;
  void on_endless_spin() override { chooser_.on_endless_spin(); }
  void on_idle_jump(bool is_short) override { chooser_.on_idle_jump(is_short); }

 private:
  // More than a run within the default budget can need. The rest is left to the default order.
  static constexpr size_t kMostChoices = 1'200'000;

  Chooser& chooser_;
  Schedule& schedule_;
  MomentCounter moments_;
  std::map<uint64_t, Moment> last_moments_;
  size_t turn_ = 0;  // The index of the choice that began the present turn.
};

}  // namespace minigo::tools
