// The command that runs a search's culprit again, and the file that it may need.
#pragma once

#include <string>
#include <vector>

#include "tools/explore/search.h"
#include "tools/program/build.h"

namespace minigo::tools {

// What that command has in common with the search's own.
struct ReplayWords {
  const char* command;
  const Build& build;
  std::vector<std::string> rest;
};

struct Replay {
  std::string command;        // Quoted for a shell. Empty if there is nothing to run again.
  std::string schedule_file;  // Empty if it goes by a seed.
};

// Writes the culprit's schedule to `save_path`. If that is empty, it goes to the cache, and only if
// there is no seed to go by. It also goes there if `save_path` cannot be written. Throws
// std::system_error if that fails too.
Replay prepare_replay(const SearchResult& result, const SeedOptions& seeding,
                      const std::string& save_path, const ReplayWords& words);

}  // namespace minigo::tools
