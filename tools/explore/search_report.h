// What a search came to, for people or as JSON.
#pragma once

#include <cstdint>
#include <span>
#include <string>
#include <vector>

#include "tools/explore/search.h"

namespace minigo::tools {

struct SearchReport {
  SearchResult result;
  std::string replay;  // The command that runs the finding's seed again.
  std::string test;    // The name of the test that was searched, if it was one.
  std::string package;
};

// `minigo COMMAND --seed N --race --leaks WORDS…`, quoted for a shell.
std::string replay_command(const char* command, uint64_t seed, const Build& build,
                           std::optional<int64_t> longest_stall, const Faults& faults,
                           std::span<const std::string> words);

// One line such as "no finding in 1000 runs, of which 0 ran out of steps".
std::string summary(const SearchReport& report);
// The outputs, if they were listed, and the finding, if there is one.
std::string details(const SearchReport& report);

// One object, about the first report with a finding. The reports of tests are listed in it too.
std::string to_json(std::span<const SearchReport> reports, const SearchOptions& options);

// 3 for a finding, 130 for a search that was interrupted before any, and otherwise 0.
int exit_code(std::span<const SearchReport> reports);

}  // namespace minigo::tools
