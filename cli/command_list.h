// All of the commands, by name.
#pragma once

#include <string>
#include <string_view>

#include "cli/command.h"

namespace minigo::cli {

bool is_command(const std::string& word);

// Declares the command of that name, or all of them if the name is empty.
void add_commands(CLI::App& app, Action& action, std::string_view name = {});

}  // namespace minigo::cli
