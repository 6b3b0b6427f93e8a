// The flags that say how Go code is compiled.
#pragma once

#include "cli/command.h"
#include "tools/program/build.h"

namespace minigo::cli {

void add_compiler_flags(CLI::App& parser, compiler::Options& options);
void add_machine_code_flags(CLI::App& parser, compiler::Options& options);

}  // namespace minigo::cli
