// What a machine needs beside it for a run that depends on nothing but a seed.
//
//   SeededRun seeded({.seed = 7}, detect_races, options);
//   int code = run_program(program, options);
//
// The program must have been compiled with codegen::Options::race, whether or not races are
// sought: it supplies the schedule points, and with one code for both the schedule is the same.
#pragma once

#include <optional>

#include "runtime/seeded/seeded_director.h"
#include "vm/machine/machine.h"
#include "vm/machine/race_detector.h"

namespace minigo::vm {

class SeededRun {
 public:
  // Changes `options` to use this object. Their event sink, if any, still hears everything.
  SeededRun(const runtime::SeededOptions& seeded, bool detect_races, MachineOptions& options)
      : director_(seeded) {
    director_.direct(options.scheduler);
    options.heap.seed = seeded.seed;
    if (!detect_races) return;
    options.races = &races_.emplace(options.scheduler.events);
    options.scheduler.events = options.races;
  }
  SeededRun(const SeededRun&) = delete;
  SeededRun& operator=(const SeededRun&) = delete;

  const runtime::SeededDirector& director() const { return director_; }
  bool found_race() const { return races_ && races_->race_count() > 0; }

 private:
  runtime::SeededDirector director_;
  std::optional<RaceDetector> races_;
};

}  // namespace minigo::vm
