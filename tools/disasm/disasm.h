// minigo disasm: prints the bytecode of a program's package main.
#pragma once

#include <string>
#include <vector>

#include "tools/program/build.h"

namespace minigo::tools {

struct DisasmOptions {
  std::vector<std::string> target;
  Build build;
};

// Returns the exit code.
int disasm(const DisasmOptions& options);

}  // namespace minigo::tools
