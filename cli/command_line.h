// From the words of a command line to the command that they name.
#pragma once

#include <string>
#include <vector>

namespace minigo::cli {

// Parses the command line and runs the command that it names. Returns the exit code.
int execute(std::vector<std::string> arguments);

}  // namespace minigo::cli
