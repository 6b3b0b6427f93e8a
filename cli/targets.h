// Which packages the words of a command line name.
#pragma once

#include <string>
#include <vector>

namespace minigo::cli {

// One package: a folder, some files, or "-" for standard input.
using Target = std::vector<std::string>;

// The packages that some words name: one if they are files, else one for each folder, where
// "dir/..." stands for many. It prints why if there are none.
std::vector<Target> expand_targets(const std::vector<std::string>& words);

// Tests run in their package's folder, where they look for their data.
void enter_folder_of(const Target& target);

// As with `go run`, the program is all the leading .go files of some words, or else the first word.
struct Invocation {
  Target target;
  std::vector<std::string> arguments;  // os.Args
};
Invocation split_invocation(const std::vector<std::string>& words);

}  // namespace minigo::cli
