// Carries the results of trials from a job to the process that started it.
#pragma once

#include <optional>
#include <string>

#include "tools/explore/enumerator.h"
#include "tools/explore/job.h"
#include "tools/explore/trial.h"

namespace minigo::tools {

struct TrialMessage {
  TrialSummary trial;
  Coverage coverage = Coverage::Partial;  // Of an exhaustive search, with this trial.
  std::string output;
  std::string schedule;  // Of a trial that went wrong, if no seed stands for it.
};

void send_trial(const TrialMessage& message);

// The job's next trial, or nothing yet. A job that dies, as one does when the program corrupts
// memory through package unsafe, has crashed in that trial.
std::optional<TrialMessage> take_trial(Job& job, bool& has_died);

}  // namespace minigo::tools
