// minigo check: reports every error in some packages and in their tests, and runs nothing.
#pragma once

#include <string>
#include <vector>

#include "tools/program/build.h"

namespace minigo::tools {

struct CheckOptions {
  std::vector<std::string> targets{"."};  // The files of one package, or packages and patterns.
  Build build;
};

// Returns the exit code.
int check(const CheckOptions& options);

}  // namespace minigo::tools
