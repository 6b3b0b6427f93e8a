// The folder of downloaded modules, which minigo and the go command share, and the checksums in
// go.sum that say what may be taken from it.
#pragma once

#include <functional>
#include <map>
#include <span>
#include <string>
#include <vector>

#include "frontend/modules/files.h"
#include "frontend/modules/versions.h"

namespace minigo::modules {

// A module's go.mod, or all of its files, and the checksum that they must have.
struct Download {
  ModuleVersion module;
  bool is_whole = false;
  std::string sum;
};

// Puts the downloads into the cache in that folder, or throws Error.
using Fetcher = std::function<void(const Path& cache, std::span<const Download> downloads)>;

class ModuleCache {
 public:
  // With no fetcher, what is missing is an error.
  ModuleCache(Path folder, Fetcher fetcher, std::vector<Path> sum_files)
      : folder_(std::move(folder)), fetch_(std::move(fetcher)), sum_files_(std::move(sum_files)) {}

  // Empty if go.sum has none for the module's files.
  std::string sum_of(const ModuleVersion& module) { return find_sum(module, true); }

  // These download what is missing, all at once. They throw Error if they cannot.
  void require_mod_files(std::span<const ModuleVersion> modules) { require(modules, false); }
  void require_sources(std::span<const ModuleVersion> modules) { require(modules, true); }

  Path mod_file_of(const ModuleVersion& module) const { return download_of(module, ".mod"); }
  Path source_of(const ModuleVersion& module) const;

 private:
  void require(std::span<const ModuleVersion> modules, bool whole);
  bool has_source(const ModuleVersion& module) const;
  void check_source(const ModuleVersion& module);
  Path download_of(const ModuleVersion& module, const char* extension) const;
  std::string find_sum(const ModuleVersion& module, bool whole);

  Path folder_;
  Fetcher fetch_;
  std::vector<Path> sum_files_;  // Those that are still to be read.
  std::map<ModuleVersion, std::string> sums_;
};

}  // namespace minigo::modules
