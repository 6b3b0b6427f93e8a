// minigo disasm: prints the code of a program's package main.
#pragma once

#include <string>
#include <vector>

#include "compiler/compiler.h"
#include "tools/program/build.h"

namespace minigo::tools {

struct DisasmOptions {
  std::vector<std::string> target;
  Build build;
  compiler::Form form = compiler::Form::Bytecode;
};

// Returns the exit code.
int disasm(const DisasmOptions& options);

}  // namespace minigo::tools
