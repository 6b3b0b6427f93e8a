// Tells a run that gets nowhere from one that is only long, by watching it closely for some rounds.
//
// A goroutine makes progress if, round after round, it is in a state that it has not been in
// before, stores a new value where it has stored before, or does input or output. Its state is its
// live registers, taken at each turn of its outermost loop and whenever it sends. Writes to memory
// that is used once, as a new timer is, do not count.
#pragma once

#include <cstdint>
#include <limits>
#include <map>
#include <unordered_map>
#include <unordered_set>

#include "tools/seeded/live_state.h"
#include "tools/seeded/run_monitor.h"

namespace minigo::tools {

class ProgressProbe final : public StepObserver {
 public:
  // What a goroutine has done in the rounds so far.
  struct Activity {
    // It repeats itself exactly, with nothing that the probe cannot see to tell the turns apart.
    bool is_certainly_idle() const { return is_idle() && !has_hidden_state; }
    bool is_idle() const { return repeats && rounds_with_new_values < kRoundsToLearn; }

    bool repeats = false;      // It has been in some state twice.
    bool is_periodic = false;  // Timers keep waking it.
    // It reads the clock, draws random numbers, or has a variable that changes out of sight.
    bool has_hidden_state = false;
    int last_round = 0;  // In which it ran.
    int rounds_with_new_states = 0;
    int rounds_with_new_values = 0;
  };

  // It may take this many rounds to see all that a goroutine does in going round its loop.
  static constexpr int kRoundsToLearn = 3;

  // Watching is slow, and most long runs are only long. So a probe that `is_hasty` takes a few
  // hundred new states or values for progress, and looks no further.
  explicit ProgressProbe(bool is_hasty) : is_hasty_(is_hasty) {}

  void end_round();
  bool is_hasty() const { return is_hasty_; }
  int rounds() const { return round_; }  // That have ended.
  // How many of the last ones had nothing new, but for what periodic goroutines store.
  int quiet_rounds() const { return quiet_rounds_; }
  bool has_seen_progress() const { return has_seen_progress_; }
  const std::map<uint64_t, Activity>& activities() const { return activities_; }  // By id.

  void on_safe_point(const Candidate& running) override;
  void on_schedule_point(const Candidate& running) override;
  void before_write(const Candidate& running, const void* address, size_t bytes) override;
  void on_clock_read(const Candidate& running) override;

 private:
  // What is gathered about a goroutine that has run in this round.
  struct Round {
    const Candidate* candidate = nullptr;
    uint64_t first_timer_wakes = 0;
    uint64_t steps = 0;
    uint64_t clock_reads = 0;
    bool has_sample = false;
    bool has_new_state = false;
    bool has_new_value = false;
    bool has_new_hidden_state = false;
  };

  Round& round_of(const Candidate& running);
  void sample(const Candidate& running);
  void count_novelty(bool is_new);
  void end_round_of(const Round& round, bool& is_quiet, bool& has_stored);

  const bool is_hasty_;
  uint64_t novelties_ = 0;
  int round_ = 0;
  int quiet_rounds_ = 0;
  int rounds_with_effects_ = 0;
  bool has_done_io_ = false;
  bool has_seen_progress_ = false;

  std::map<uint64_t, Activity> activities_;
  std::unordered_map<uint64_t, Round> this_round_;
  std::unordered_map<uint64_t, size_t> loop_depths_;  // Of each goroutine's outermost loop.
  std::unordered_set<uint64_t> seen_;                 // Hashes of states and of stored values.
  std::unordered_map<const void*, int> first_written_in_;
  LiveStateReader live_state_;
};

}  // namespace minigo::tools
