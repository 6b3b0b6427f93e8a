// minigo explore: runs a program under many seeds, and explains the first that goes wrong.
#pragma once

#include <cstdint>
#include <optional>
#include <string>
#include <vector>

#include "tools/explore/search_options.h"
#include "tools/network/network_options.h"
#include "tools/program/build.h"

namespace minigo::tools {

struct ExploreOptions {
  std::vector<std::string> words;  // As in RunOptions.
  Build build;
  std::optional<int64_t> longest_stall;
  Faults faults;
  SearchOptions search;
  bool json = false;
};

// Returns the exit code.
int explore(const ExploreOptions& options);

}  // namespace minigo::tools
