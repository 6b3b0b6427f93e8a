// Tries every schedule of a program that can make a difference.
#pragma once

#include "tools/explore/search_options.h"
#include "tools/explore/trial.h"

namespace minigo::tools {

// The seed of its random numbers and of the order of its maps.
inline constexpr uint64_t kExhaustiveSeed = 1;

// The body of a job, which sends each trial. The last has a finding, or says what was covered.
void try_all_schedules(const Subject& subject, const SearchOptions& options);

}  // namespace minigo::tools
