// What the command line says about a search of schedules, for `explore` and `test --explore`.
#pragma once

#include <cstdint>

namespace minigo::tools {

// A search found a schedule that goes wrong, or --leaks found a leak.
inline constexpr int kExitFinding = 3;

struct SearchOptions {
  uint64_t first_seed = 1;
  uint64_t last_seed = 1000;
  uint64_t steps = 500'000;  // For each run.
  int jobs = 0;              // Zero is one for each core.
  bool outputs = false;
};

}  // namespace minigo::tools
