// What a machine needs beside it for a run that depends on nothing but a seed, or a schedule.
//
//   SeededRun seeded({.seed = 7, .race = true}, options);
//   int code = vm::run_program(program, options);
//
// The program must come from compile_for_seeds, whether or not races are sought: that code has the
// schedule points, and with one code for both the schedule is the same.
#pragma once

#include <optional>

#include "tools/network/simulated_network.h"
#include "tools/race/race_detector.h"
#include "tools/seeded/hang_monitor.h"
#include "tools/seeded/schedule_follower.h"
#include "tools/seeded/seed_options.h"
#include "tools/seeded/seeded_policy.h"
#include "tools/seeded/strategy.h"
#include "vm/machine/machine_options.h"

namespace minigo::tools {

class SeededRun {
 public:
  // Changes `machine` to use this object. The event sink that it has, if any, still hears
  // everything. `options` must have a seed. A `chooser` takes the place of the one that they imply.
  SeededRun(const SeedOptions& options, vm::MachineOptions& machine, Chooser* chooser = nullptr);
  SeededRun(const SeededRun&) = delete;
  SeededRun& operator=(const SeededRun&) = delete;

  const SeededPolicy& policy() const { return policy_; }
  const SimulatedNetwork& network() const { return network_; }
  bool found_race() const { return races_ && races_->race_count() > 0; }
  Hang hang() const { return monitor_.hang(); }

 private:
  Chooser& own_chooser();
  int settle_exit_code(int code) const;

  const SeedOptions options_;
  SimulatedNetwork network_;
  std::optional<Strategy> strategy_;
  std::optional<ScheduleFollower> follower_;
  SeededPolicy policy_;
  HangMonitor monitor_;
  std::optional<LeftoverTracker> leftovers_;
  std::optional<RaceDetector> races_;
};

}  // namespace minigo::tools
