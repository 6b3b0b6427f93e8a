// Runs a program that has started itself again, through the script of tools/program/launcher.h.
#pragma once

#include <string>
#include <vector>

namespace minigo::tools {

// The script is the first of the arguments. Returns the exit code.
int run_launcher(std::vector<std::string> arguments);

}  // namespace minigo::tools
