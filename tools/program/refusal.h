// Errors that stop a command before or outside the user's program, such as a missing file.
#pragma once

#include <functional>
#include <string_view>

namespace minigo::tools {

// The program could not be read or compiled, or the command line is wrong.
inline constexpr int kExitRefused = 1;

// Writes "minigo: message" to standard error, and returns kExitRefused.
int refuse(std::string_view message);

// Returns what `command` does, or refuses if the compiler or the system throws.
int run_reporting_errors(const std::function<int()>& command);

}  // namespace minigo::tools
