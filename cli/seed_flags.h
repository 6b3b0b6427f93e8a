// The flags of seeded runs, and of searches among them.
#pragma once

#include "cli/command.h"
#include "tools/explore/explore.h"

namespace minigo::cli {

// These two apply to each run of a search too.
void add_run_limit_flags(CLI::App& parser, tools::SeedOptions& options);
void add_fault_flag(CLI::App& parser, tools::Faults& faults);

// For a single run. They include those two.
void add_seed_flags(CLI::App& parser, tools::SeedOptions& options);

// Returns the flags that it has added.
std::vector<CLI::Option*> add_search_flags(CLI::App& parser, tools::SearchOptions& options);

}  // namespace minigo::cli
