// A module, as its go.mod describes it, and the folders in which it finds packages.
//
// minigo downloads nothing. A package comes from the module itself, from its vendor folder, or
// from a folder that a `replace` directive names.
#pragma once

#include <optional>
#include <string>
#include <string_view>
#include <vector>

#include "frontend/packages/build_constraints.h"
#include "frontend/packages/sources.h"

namespace minigo::packages {

struct Module {
  struct Replacement {
    std::string module_path;
    Path folder;
  };

  // The module whose go.mod is in `folder` or nearest above it. Reports one that is malformed.
  static std::optional<Module> enclosing(const Path& folder, syntax::Diagnostics& diagnostics);

  // Of a folder inside the module.
  std::string import_path_of(const Path& folder) const;
  // An absolute path, or nothing if no folder provides the package.
  std::optional<Path> folder_of(std::string_view import_path) const;
  // The version of Go that a package is written in, given the `folder` that provides it.
  int version_of(std::string_view import_path, const Path& folder) const;

  std::string path;
  int version = kGoVersion;  // From the `go` line.
  Path root;                 // Absolute.
  std::vector<std::string> requirements;
  std::vector<Replacement> replacements;  // Only those by a local folder.
};

// What a word of the command line stands for: its folder, if it is the import path of a package in
// the working directory's module, and otherwise itself. It may end in "/...".
std::string resolve_import_path(const std::string& word);

// Whether `path` is `prefix` or a package below it.
bool is_within(std::string_view path, std::string_view prefix);

}  // namespace minigo::packages
