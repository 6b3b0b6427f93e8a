// minigo test --explore. Each test is searched by itself, from a clean state, so a seed means the
// same whichever other tests are selected.
#pragma once

#include <vector>

#include "tools/program/targets.h"
#include "tools/test/test.h"

namespace minigo::tools {

// Returns the exit code.
int explore_tests(const std::vector<Target>& targets, const TestOptions& options);

}  // namespace minigo::tools
