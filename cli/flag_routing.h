// Gives each flag of a command line to whichever of three knows it: package testing, the command
// itself, or the build. GOFLAGS comes first, and of repeats the last counts.
#pragma once

#include <map>
#include <string>
#include <vector>

#include "cli/go_flags.h"
#include "tools/program/build.h"

namespace minigo::cli {

using FlagValues = std::map<std::string, std::string>;

struct FlagDestinations {
  WordOrder order = WordOrder::Mixed;
  tools::Build* build = nullptr;
  FlagValues* testing = nullptr;  // Null unless the command is `test`.
};

// Returns the words that are left, with each of the command's own flags once. Throws
// CLI::ParseError.
CommandWords route_flags(const std::vector<std::string>& arguments,
                         const FlagDestinations& destinations, const FlagKinds& own_kind_of);

}  // namespace minigo::cli
