// minigo fmt: formats Go files. It finds them, and the Go package internal/minigo/gofmt does the
// rest with go/format.
#pragma once

#include <string>
#include <vector>

#include "tools/program/build.h"

namespace minigo::tools {

struct FormatOptions {
  std::vector<std::string> targets{"."};  // Files, packages and patterns, or - for standard input.
  bool checks = false;                    // Names the files that would change, and changes none.
  bool shows_diff = false;                // As `checks`, with the changes in place of the names.
  Build build;
};

// Returns the exit code.
int format_files(const FormatOptions& options);

}  // namespace minigo::tools
