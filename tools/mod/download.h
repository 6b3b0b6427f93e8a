// minigo mod download: fills the module cache.
#pragma once

#include <string>
#include <vector>

#include "tools/program/build.h"

namespace minigo::tools {

struct DownloadOptions {
  std::vector<std::string> modules;  // None means all that go.mod requires.
  Build build;
};

// Returns the exit code.
int download_modules(const DownloadOptions& options);

// What a minigo that fetch_modules (tools/program/module_fetcher.h) has started does.
int run_fetcher(std::vector<std::string> arguments);

}  // namespace minigo::tools
