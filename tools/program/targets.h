// Which packages the words of a command line name.
#pragma once

#include <filesystem>
#include <string>
#include <vector>

#include "frontend/packages/build_options.h"

namespace minigo::tools {

// One package: a folder, an import path, some files, or "-" for standard input.
using Target = std::vector<std::string>;

struct Targets {
  struct Fault {
    std::string word, message;
  };
  std::vector<Target> found;  // Each package once.
  std::vector<Fault> faults;  // Patterns that could not be followed to their end.
};

// One package if the words are files, and otherwise those that each stands for. It warns of a
// pattern that matches nothing.
Targets expand_targets(const std::vector<std::string>& words,
                       const packages::BuildOptions& options);

// Sets the working directory and $PWD. Throws std::system_error if it cannot.
void enter_folder(const std::filesystem::path& folder);

// As with `go run`, the program is all the leading .go files of some words, or else the first word.
struct Invocation {
  Target target;
  std::vector<std::string> arguments;  // os.Args
};
Invocation split_invocation(const std::vector<std::string>& words);

}  // namespace minigo::tools
