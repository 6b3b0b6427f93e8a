// minigo test: runs each package's tests in a process of its own, and reports as `go test` does.
#pragma once

#include <chrono>
#include <map>
#include <string>
#include <vector>

#include "tools/explore/search_options.h"
#include "tools/program/build.h"
#include "tools/seeded/seed_options.h"

namespace minigo::tools {

inline constexpr int kExitTestsFailed = 1;
inline constexpr int kExitTestUsage = 2;

struct TestOptions {
  // Of a flag for package testing: its value, and whether that turns anything on.
  std::string value(const std::string& flag) const {
    return flags.contains(flag) ? flags.at(flag) : "";
  }
  bool has(const std::string& flag) const { return !value(flag).empty() && value(flag) != "false"; }
  // With --explore, -json asks for the search's one object.
  bool prints_events() const { return json && !explore; }

  std::vector<std::string>
      targets;  // As in CheckOptions. None means the working directory's package.
  std::vector<std::string> arguments;        // For flags that the tests declare themselves.
  std::map<std::string, std::string> flags;  // For package testing, without their "-test.".
  std::chrono::nanoseconds timeout = std::chrono::minutes(10);
  int packages_at_once = 0;  // Zero is one for each core.
  bool json = false;
  Build build;
  SeedOptions seeding;
  bool explore = false;
  SearchOptions search;
};

// Returns the exit code.
int test(const TestOptions& options);

}  // namespace minigo::tools
