// The command `test`. flag_tables.h has the flags that it passes on to package testing.
#pragma once

#include "cli/command.h"

namespace minigo::cli {

void add_test(CLI::App& app, Action& action);

}  // namespace minigo::cli
