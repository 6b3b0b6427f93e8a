// Makes packages count what they run, for -cover and for -fuzz, by adding statements to their
// source. The counters are read by the package internal/minigo/cover.
#pragma once

#include <map>
#include <optional>
#include <string>

#include "frontend/packages/basic_blocks.h"
#include "frontend/packages/build_options.h"
#include "frontend/packages/sources.h"

namespace minigo::packages {

class Instrumenter {
 public:
  explicit Instrumenter(const BuildOptions& options) : options_(options) {}

  // Edits the files, and returns one more that the package then needs, if it needs any.
  std::optional<syntax::File> instrument(Files& files, const std::string& import_path,
                                         bool is_under_test, syntax::Diagnostics& diagnostics);

  // A file for the tests' package main that tells package testing of the counters, if there are
  // any.
  std::optional<syntax::File> file_for_main(syntax::Diagnostics& diagnostics) const;

  // The lines of a profile in which nothing of an instrumented package has run.
  std::string idle_profile(const std::string& import_path) const;

 private:
  void count_edges(const syntax::File& file, const FileBlocks& found,
                   std::vector<SourceEdit>& edits);

  const BuildOptions& options_;
  std::map<std::string, std::string> blocks_;  // For each covered package, a line for each block.
  size_t edge_count_ = 0;
};

}  // namespace minigo::packages
