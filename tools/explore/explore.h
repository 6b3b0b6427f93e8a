// minigo explore: runs a program under many schedules, and explains the first that goes wrong.
#pragma once

#include <string>
#include <vector>

#include "tools/explore/search_options.h"
#include "tools/program/build.h"
#include "tools/seeded/seed_options.h"

namespace minigo::tools {

struct ExploreOptions {
  std::vector<std::string> words;  // As in RunOptions.
  Build build;
  SeedOptions seeding;
  SearchOptions search;
  bool json = false;
};

// Returns the exit code.
int explore(const ExploreOptions& options);

}  // namespace minigo::tools
