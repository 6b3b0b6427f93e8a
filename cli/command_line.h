// The commands and their flags. command_line.cpp is the only file that sees CLI11's parser.
#pragma once

#include <string>
#include <vector>

namespace minigo::cli {

// Parses the command line and runs the command that it names. Returns the exit code.
int execute(std::vector<std::string> arguments);

}  // namespace minigo::cli
