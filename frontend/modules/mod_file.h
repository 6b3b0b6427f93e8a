// What a go.mod or a go.work says. The two share their syntax and most of their directives.
#pragma once

#include <cstdint>
#include <optional>
#include <string>
#include <string_view>
#include <vector>

#include "frontend/modules/files.h"
#include "frontend/modules/versions.h"

namespace minigo::modules {

struct Replacement {
  ModuleVersion from;  // With no version, it stands for all that have no replacement of their own.
  ModuleVersion to;    // With no version, its path is a folder's, as it was written.
  Path folder;         // That folder, absolute.
};

// The one that applies to `module`, or null.
const Replacement* find_replacement(const std::vector<Replacement>& replacements,
                                    const ModuleVersion& module);

struct ModFile {
  // Of a dependency, only `module`, `go` and `require` count, and the rest need not be understood.
  enum class Role : uint8_t { MainModule, Dependency, Workspace };

  // Throws Error if the file is missing or malformed. Relative folders start from `root`.
  static ModFile read(const Path& file, const Path& root, Role role);

  int language_version() const { return go_version.value_or(kUnstatedGoVersion); }
  // From Go 1.17 a go.mod lists every module that its packages need, however indirectly.
  bool lists_all_it_needs() const { return language_version() >= 17; }

  Path file;
  Path root;
  std::string module_path;
  std::optional<int> go_version;
  std::vector<ModuleVersion> requirements, exclusions;
  std::vector<Replacement> replacements;
  std::vector<std::string> godebug;  // Each is key=value.
  std::vector<std::string> ignored;  // Folders that patterns pass over.
  std::vector<Path> used;            // A workspace's modules, absolute.
};

}  // namespace minigo::modules
