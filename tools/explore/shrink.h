// Makes a schedule that goes wrong as simple as it can be, while it still goes wrong in the same
// way.
//
// It leaves out choices, in large groups and then in small ones, and joins turns of one goroutine.
// Then it tries all schedules with fewer preemptions than are left. All of that has a budget of
// work, which a small program does not reach, and so gets the fewest preemptions that there can be.
#pragma once

#include <chrono>

#include "tools/explore/trial.h"

namespace minigo::tools {

using Deadline = std::chrono::steady_clock::time_point;

struct Shrunk {
  Schedule schedule;  // Its goroutines are numbered by their ids.
  bool ran_out_of_time = false;
};

// `trial` is the run that follows `schedule`. After the `deadline` it makes no further attempt.
Shrunk shrink(const Subject& subject, Schedule schedule, const Trial& trial, Deadline deadline);

}  // namespace minigo::tools
