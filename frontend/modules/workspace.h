// The modules that a command works in, and where they find each package.
//
// The main modules are those that a go.work uses, or else the one of the nearest go.mod. What they
// require comes from a vendor folder if there is one, and otherwise from the folders that `replace`
// names and from the module cache. Nothing but the main modules' own files is read until an import
// needs it. Any method may throw Error.
#pragma once

#include <cstdint>
#include <map>
#include <memory>
#include <optional>
#include <string>
#include <string_view>
#include <vector>

#include "frontend/modules/mod_file.h"
#include "frontend/modules/module_cache.h"
#include "frontend/modules/module_graph.h"
#include "frontend/modules/vendor_list.h"

namespace minigo::modules {

struct Options {
  std::string mode;  // What -mod says: "readonly", "vendor", "mod" or nothing.
  Path mod_file;     // What -modfile says.
  Path work_file;    // What GOWORK says: a file, "off" or nothing.
  Path cache;
  Fetcher fetch;
};

// A module that provides packages.
struct Module {
  // Whether it is Go's own src folder, whose import paths do not start with the module's.
  bool is_standard() const { return is_main() && id.path == "std"; }
  bool is_main() const { return main != nullptr; }
  // Of a folder that is `root` or below it.
  std::string import_path_of(const Path& folder) const;

  ModuleVersion id;  // A main module has no version.
  std::optional<ModuleVersion> replacement;
  std::string sum;
  Path root;
  int go_version = kUnstatedGoVersion;
  const ModFile* main = nullptr;
};

struct PackageSite {
  std::string import_path;
  Path folder;                     // Absolute.
  const Module* module = nullptr;  // Null for a package that is in none.
};

class Workspace {
 public:
  // Null if neither `folder` nor any above it has a go.mod or a go.work.
  static std::unique_ptr<Workspace> around(const Path& folder, const Options& options);

  // The file whose `go` and `godebug` lines hold for the whole program.
  const ModFile& governing_file() const { return work_file_ ? *work_file_ : main_files_.front(); }
  std::vector<const Module*> main_modules() const;

  PackageSite find_package(std::string_view import_path);
  // Nothing unless the folder is in a main module, or in one that they replace by a folder.
  std::optional<PackageSite> package_in(const Path& folder);
  // The dependencies that may have `prefix` or packages below it.
  std::vector<const Module*> dependencies_near(std::string_view prefix);

  // Downloads the modules that these words name as path or path@version; or else all that the main
  // modules need.
  void download(const std::vector<std::string>& words);

 private:
  Workspace(std::optional<ModFile> work_file, std::vector<ModFile> main_files,
            const Options& options);
  void gather_replacements();
  void open_vendor_folder();

  const Selection& selection();
  std::vector<ModFile> read_mod_files(std::span<const ModuleVersion> modules);
  // The module to download for this one, after any replacement. Nothing if a folder replaces it.
  std::optional<ModuleVersion> to_download(const ModuleVersion& module) const;
  const Module& open_dependency(const ModuleVersion& id);
  void require_selected(const ModuleVersion& required);

  std::vector<PackageSite> find_in_main_modules(std::string_view import_path) const;
  PackageSite find_vendored(std::string_view import_path);
  void find_in_dependencies(std::string_view import_path, std::vector<PackageSite>& found);
  [[noreturn]] void explain_missing(std::string_view import_path);

  const std::optional<ModFile> work_file_;
  const std::vector<ModFile> main_files_;
  const std::string mode_;
  ModuleCache cache_;
  std::vector<Replacement> replacements_;
  std::optional<VendorList> vendor_;
  std::optional<Selection> selection_;
  std::map<std::string, Module, std::less<>> modules_;  // The main ones, and those opened so far.
};

}  // namespace minigo::modules
