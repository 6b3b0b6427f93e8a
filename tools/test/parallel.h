// Works on several packages at once, and prints as if it had taken them in turn.
#pragma once

#include <cstddef>
#include <functional>

namespace minigo::tools {

struct ParallelWork {
  size_t count = 0;
  size_t at_once = 1;
  bool stops_at_failure = false;  // No more are started once one has failed.
  // Runs in a copy of this process, writes to standard output, and returns an exit code.
  std::function<int(size_t index)> task;
};

// Returns the highest exit code. A task that dies has failed.
int run_in_parallel(const ParallelWork& work);

}  // namespace minigo::tools
