// The commands that work on Go source without running it.
#pragma once

#include "cli/command.h"

namespace minigo::cli {

void add_check(CLI::App& app, Action& action);
void add_disasm(CLI::App& app, Action& action);
void add_doc(CLI::App& app, Action& action);
void add_mod(CLI::App& app, Action& action);
void add_fmt(CLI::App& app, Action& action);

}  // namespace minigo::cli
