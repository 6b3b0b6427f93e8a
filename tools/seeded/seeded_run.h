// What a machine needs beside it for a run that depends on nothing but a seed.
//
//   SeededRun seeded({.seed = 7}, options);
//   seeded.detect_races(options);  // If wanted.
//   int code = vm::run_program(program, options);
//
// The program must come from compile_for_seeds, whether or not races are sought: that code has the
// schedule points, and with one code for both the schedule is the same.
#pragma once

#include <optional>

#include "tools/network/simulated_network.h"
#include "tools/race/race_detector.h"
#include "tools/seeded/seeded_policy.h"
#include "vm/machine/machine_options.h"

namespace minigo::tools {

class SeededRun {
 public:
  // Changes `options` to use this object.
  SeededRun(const SeededOptions& seeded, vm::MachineOptions& options)
      : network_(seeded.network, seeded.seed), policy_(seeded) {
    options.network = &network_;
    policy_.real_time().follow(network_);
    policy_.configure(options.scheduler);
    options.exit_policy = &policy_;
    options.heap.seed = seeded.seed;
  }
  SeededRun(const SeededRun&) = delete;
  SeededRun& operator=(const SeededRun&) = delete;

  // The event sink that `options` has, if any, still hears everything.
  void detect_races(vm::MachineOptions& options) {
    RaceDetector& detector = races_.emplace(options.scheduler.events);
    options.races = &detector;
    options.scheduler.events = &detector;
  }

  const SeededPolicy& policy() const { return policy_; }
  const SimulatedNetwork& network() const { return network_; }
  bool found_race() const { return races_ && races_->race_count() > 0; }

 private:
  SimulatedNetwork network_;
  SeededPolicy policy_;
  std::optional<RaceDetector> races_;
};

}  // namespace minigo::tools
