// Which packages a word of the command line names: a folder, an import path, or many of either if
// it holds "...", which stands for any text.
#pragma once

#include <memory>
#include <optional>
#include <string>
#include <string_view>
#include <vector>

#include "frontend/packages/build_options.h"
#include "frontend/packages/sources.h"

namespace minigo::packages {

// The working directory's modules. If it has none, or `folder` is a package outside them, those
// around `folder`. Null if there are none either. May throw modules::Error.
std::unique_ptr<modules::Workspace> open_workspace(const Path& folder, bool is_package,
                                                   const BuildOptions& options);

// "a/..." also matches "a".
bool matches_pattern(std::string_view pattern, std::string_view name);

// The folders or import paths that the word stands for, in order.
std::vector<std::string> expand_pattern(const std::string& word, const BuildOptions& options,
                                        syntax::Diagnostics& diagnostics);

// A package that is named by one word, or by its files, and the modules that it is built in.
struct LocatedPackage {
  std::unique_ptr<modules::Workspace> workspace;
  modules::PackageSite site;  // For files, that of their folder.
  bool is_files = false;
  Path shown_folder;  // As messages should spell it.

  // Go's name for one that belongs to no module is "command-line-arguments".
  std::string import_path() const;
};
// May throw modules::Error.
LocatedPackage locate_package(const std::vector<std::string>& target, const BuildOptions& options);

// What the go command would call the package's executable: after its first file if it is named by
// files, and otherwise after the last element of its path that is not a major version.
std::string executable_name(const std::string& import_path, const std::vector<std::string>& target);

}  // namespace minigo::packages
