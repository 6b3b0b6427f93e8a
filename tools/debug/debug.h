// minigo debug and minigo dap: the debugger at a prompt, and for an editor.
#pragma once

#include <string>
#include <vector>

#include "tools/program/build.h"
#include "tools/program/targets.h"
#include "tools/seeded/seed_options.h"

namespace minigo::tools {

struct DebugOptions {
  // As in RunOptions, unless there is a `target`: then they are only the arguments. If they name no
  // package, it is the working directory's.
  std::vector<std::string> words;
  Target target;
  bool is_test = false;
  std::string test_pattern;  // As for -run. Empty runs every test.
  Build build;
  SeedOptions seeding;
  std::string input_path;  // The program's standard input.
  std::string folder;      // Where it runs, if not where it would under `run` or `test`.
};

struct DapOptions {};

// The pattern by which a search runs the test "TestName" or "TestName/subtest".
std::string pattern_for_test(const std::string& name);

// These return the exit code.
int run_debugger(const DebugOptions& options);
int serve_dap(const DapOptions& options);

}  // namespace minigo::tools
