// What the command line says about how a program is put together.
#pragma once

#include <string>
#include <vector>

#include "compiler/symbols/options.h"
#include "frontend/packages/build_options.h"

namespace minigo::tools {

struct Build {
  // With GOWORK and GOMODCACHE as they are set.
  Build();

  // `packages`, able to download the modules that are missing.
  packages::BuildOptions loader_options() const;

  packages::BuildOptions packages;
  compiler::Options compiler_options;
  bool leaves_cache_writable = false;
  std::vector<std::string> words;  // The flags that ask for it, for a command that repeats it.
};

// GOFLAGS, from the environment or from Go's file of settings.
std::string default_go_flags();

}  // namespace minigo::tools
