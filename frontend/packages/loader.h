// Loads a program: its first package, and through the checker's requests all that it imports.
//
// The program's own packages are read and checked whole, depth first. A package of the standard
// library is already parsed, and the checker only enters its names, so importing it costs little.
//
// A Loader serves one program. It owns the checker and all that the checker makes.
#pragma once

#include <cstddef>
#include <functional>
#include <map>
#include <optional>
#include <string>
#include <string_view>
#include <vector>

#include "frontend/packages/module.h"
#include "frontend/syntax/diagnostics.h"
#include "frontend/types/checker.h"
#include "frontend/types/context.h"

namespace minigo::packages {

// The files of a package of the standard library. There are none if it has no such package.
using Library = std::function<std::vector<syntax::File>(std::string_view import_path)>;

class Loader final : private types::Importer {
 public:
  explicit Loader(Library library);

  // `target` is one folder, or the files of one package, or kStandardInput. Returns null, having
  // reported why, unless the package and all that it imports are sound.
  types::Package* load(const std::vector<std::string>& target);

  // Loads a package with its _test.go files, and a package main that runs their tests.
  struct Tests {
    std::string import_path;
    bool exist = true;               // False if the package is sound but has no test files.
    types::Package* main = nullptr;  // Null if there are none, or something was reported.
  };
  Tests load_tests(const std::vector<std::string>& target);

  // Starts a package main for inputs typed at a prompt, in the working directory's module if there
  // is one. `path_of` says which library package a name stands for unimported, or is empty.
  types::Package* start_prompt(std::function<std::string_view(std::string_view name)> path_of);
  // Returns nothing, having reported why, unless the input and all that it imports are sound.
  std::optional<types::Fragment> check_input(types::Package* main, syntax::File file);

  // Null if the standard library has no such package.
  types::Package* library(std::string_view path);

  // Whether the file is in a version of Go whose loops have one variable for all iterations.
  bool shares_loop_variables(const syntax::File& file) const;

  types::Context& context() { return context_; }
  types::Checker& checker() { return checker_; }
  syntax::Diagnostics& diagnostics() { return diagnostics_; }

 private:
  std::optional<std::vector<syntax::File>> open_target(const std::vector<std::string>& target,
                                                       TestFiles tests);
  types::Package* check(const std::string& path, std::string_view name_in_program,
                        std::vector<syntax::File> files);
  void note_versions(const std::vector<syntax::File>& files, int of_module);
  types::Package* import(std::string_view path, const syntax::File& file,
                         syntax::Position position) override;
  types::Package* import_implicitly(std::string_view name) override;
  std::string why_forbidden(std::string_view path) const;
  std::string why_missing(std::string_view path) const;

  Library library_;
  std::function<std::string_view(std::string_view name)> implicit_path_of_;
  syntax::Diagnostics diagnostics_;
  types::Context context_;
  types::Checker checker_;

  std::optional<Module> module_;
  std::string target_path_;  // The import path of the first package.
  std::string folder_path_;  // That of its folder, which decides what is internal to it.
  std::map<std::string, types::Package*, std::less<>> library_packages_;
  std::map<std::string, types::Package*, std::less<>> own_packages_;  // Null if it is unsound.
  std::vector<const std::byte*> own_files_;                           // By their blobs.
  std::vector<const std::byte*> files_sharing_loop_variables_;
  std::vector<std::string> in_progress_;  // Each of these packages imports the next.
};

}  // namespace minigo::packages
