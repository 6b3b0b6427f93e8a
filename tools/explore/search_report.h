// What a search came to, for people or as JSON.
#pragma once

#include <span>
#include <string>

#include "tools/explore/replay.h"
#include "tools/explore/search.h"

namespace minigo::tools {

struct SearchReport {
  SearchResult result;
  Replay replay;
  std::string test;  // The name of the test that was searched, if it was one.
  std::string package;
};

// One line such as "no finding in 1000 runs, of which 0 ran out of steps".
std::string summary(const SearchReport& report, const SearchOptions& options);
// The outputs, if they were listed, and the culprit, if there is one.
std::string details(const SearchReport& report);
// What a complete search takes for granted, as a list with a heading.
std::string assumptions(const SeedOptions& seeding);

// One object, about the report that decides the exit code. The reports of tests are listed in it.
std::string to_json(std::span<const SearchReport> reports, const SeedOptions& seeding,
                    const SearchOptions& options);

// 3 for a finding, or else 130 for a search that was interrupted, 4 for an inconclusive one, or 0.
int exit_code(std::span<const SearchReport> reports);

}  // namespace minigo::tools
