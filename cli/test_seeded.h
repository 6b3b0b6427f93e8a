// minigo test with --seed, --race or --explore. Each test is a run of its own, from a clean state,
// so a seed means the same whichever other tests are selected.
#pragma once

#include <vector>

#include "cli/commands.h"
#include "cli/front_end.h"

namespace minigo::cli {

// Returns the exit code.
int test_with_seeds(const std::vector<Target>& targets, const TestOptions& options);

}  // namespace minigo::cli
