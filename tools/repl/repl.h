// minigo repl: reads inputs and runs them, while goroutines live on between them.
// docs/repl.md tells how the parts in this folder fit together.
#pragma once

#include <optional>
#include <string>

#include "compiler/symbols/options.h"

namespace minigo::tools {

struct ReplOptions {
  std::optional<std::string> code;  // Run in place of reading any input.
  std::string after_reset;  // Set by :reset, which starts the process again: "ok" or "failed".
  compiler::Options compiler_options;
};

// Returns the exit code.
int run_repl(const ReplOptions& options);

}  // namespace minigo::tools
