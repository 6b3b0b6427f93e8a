// Runs a trial that went wrong again, shrinks its schedule, and tells what happened.
#pragma once

#include <cstdint>
#include <optional>
#include <string>

#include "tools/explore/shrink.h"
#include "tools/explore/trial.h"

namespace minigo::tools {

inline constexpr const char* kEndedBySignal =
    "The run was ended by a signal, such as a memory fault.\n";

struct Diagnosis {
  // The program's own output if that is kept, the report, and the switches that led there.
  std::string explanation;
  std::string schedule;  // As a file holds it. Empty if the run could not be repeated.
  uint64_t preemptions = 0;
};

// The trial is known by the text of its `schedule`, or if that is empty by its seed. One that was
// only cut off is not shrunk, and no other is after the `deadline`. This process must have started
// no thread.
Diagnosis diagnose(const Subject& subject, uint64_t seed, const std::string& schedule,
                   Deadline deadline);

}  // namespace minigo::tools
