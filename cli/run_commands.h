// The commands that run a program.
#pragma once

#include "cli/command.h"

namespace minigo::cli {

void add_run(CLI::App& app, Action& action);
void add_explore(CLI::App& app, Action& action);
void add_debug(CLI::App& app, Action& action);
void add_dap(CLI::App& app, Action& action);
void add_repl(CLI::App& app, Action& action);

}  // namespace minigo::cli
