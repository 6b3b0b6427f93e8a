// What the completion scripts of Bash, zsh and fish ask the binary for.
#pragma once

#include <string>

#include "cli/command.h"

namespace minigo::cli {

// The words that may follow `minigo COMMAND`, or `minigo` if that is empty. Each line holds a word,
// a tab and its description.
std::string list_words(CLI::App& app, const std::string& command);

}  // namespace minigo::cli
