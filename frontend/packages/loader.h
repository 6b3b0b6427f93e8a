// Loads a program: its first package, and all that it imports.
//
// The program's own packages are read and checked whole, each after its imports. A package of the
// standard library is already parsed, and the checker only enters its names, so importing it costs
// little.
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

#include "frontend/packages/build_options.h"
#include "frontend/packages/build_record.h"
#include "frontend/packages/import_rules.h"
#include "frontend/packages/instrumenter.h"
#include "frontend/packages/namesakes.h"
#include "frontend/packages/patterns.h"
#include "frontend/syntax/diagnostics.h"
#include "frontend/types/checker.h"
#include "frontend/types/context.h"

namespace minigo::packages {

class EmbeddedFiles;

// The files of a package of the standard library. There are none if it has no such package.
using Library = std::function<std::vector<syntax::File>(std::string_view import_path)>;

class Loader final : private types::Importer {
 public:
  explicit Loader(Library library, BuildOptions options = {}, LibraryImports imports = nullptr);

  // For a Loader that has so far opened only packages of the library, which no option affects.
  void set_options(BuildOptions options);

  // `target` is a folder, an import path, the files of one package, or kStandardInput. Returns
  // null, having reported why, unless the package and all that it imports are sound.
  types::Package* load(const std::vector<std::string>& target);

  // Loads a package with its _test.go files, and a package main that runs their tests.
  struct Tests {
    std::string import_path;
    Path folder;                     // Absolute.
    bool exist = true;               // False if the package is sound but has no test files.
    bool are_alone = false;          // The package has no other files.
    types::Package* main = nullptr;  // Null if there are none, or something was reported.
    // Nothing was loaded, since the tests would have to join a library that is already open.
    bool need_new_loader = false;
    // The package with its own tests, and then its external tests. None is of the library.
    std::vector<const types::Package*> packages;
  };
  Tests load_tests(const std::vector<std::string>& target);

  // A package main that calls the function Main of a package of the library.
  types::Package* load_tool(std::string_view path);

  // Starts a package main for inputs typed at a prompt, in the working directory's module if there
  // is one. `path_of` says which library package a name stands for unimported, or is empty.
  types::Package* start_prompt(std::function<std::string_view(std::string_view name)> path_of);
  // Returns nothing, having reported why, unless the input and all that it imports are sound.
  std::optional<types::Fragment> check_input(types::Package* main, syntax::File file);

  // Null if the standard library has no such package.
  types::Package* library(std::string_view path);

  // Makes what it holds of the library as small as it can be. It must then never be destroyed.
  void pack_library();

  // Whether the file is in a version of Go whose loops have one variable for all iterations.
  bool shares_loop_variables(const syntax::File& file) const;

  // The first package that the compiler would have refused. Empty if all that was reported is what
  // the go command finds before it compiles, such as an import that does not exist.
  const std::string& uncompilable_package() const { return uncompilable_package_; }

  const BuildOptions& options() const { return options_; }
  const BuildRecord& record() const { return record_; }
  const Instrumenter& instrumenter() const { return instrumenter_; }
  types::Context& context() { return context_; }
  types::Checker& checker() { return checker_; }
  syntax::Diagnostics& diagnostics() { return diagnostics_; }

 private:
  bool locate(const std::vector<std::string>& target);
  bool is_in_go_source() const;
  bool target_is_embedded() const;
  std::optional<Files> read_target(const std::vector<std::string>& target, TestFiles tests);
  std::optional<Files> read_package(const modules::PackageSite& site, const Path& shown_folder,
                                    TestFiles tests);

  types::Package* check(const std::string& path, std::string_view name_in_program,
                        const modules::PackageSite& site, Files files);
  types::Package* check_embedded_target(const Files& test_files);
  types::Package* check_generated_main(std::string_view file_name, std::string_view source);
  bool load_imports(const Files& files);
  void check_versions(const types::Package* package, int of_module);
  void embed(types::Package* package, const EmbeddedFiles& embedded);

  types::Package* import(std::string_view path, const syntax::File& file,
                         syntax::Position position) override;
  types::Package* import_implicitly(std::string_view name) override;
  types::Package* import_from_disk(const std::string& path);
  types::Package* note_import(types::Package* package);
  void mark_namesakes();

  Library library_;
  LibraryImports library_imports_;
  BuildOptions options_;
  BuildTags tags_;
  std::function<std::string_view(std::string_view name)> implicit_path_of_;
  syntax::Diagnostics diagnostics_;
  types::Context context_;
  types::Checker checker_;

  LocatedPackage target_;
  Files embedded_target_tests_;  // They join their package when that is first opened.
  BuildRecord record_;
  Instrumenter instrumenter_{options_};
  Namesakes namesakes_;
  std::string uncompilable_package_;
  std::map<std::string, types::Package*, std::less<>> library_packages_;
  std::map<std::string, types::Package*, std::less<>> own_packages_;  // Null if it is unsound.
  std::set<const void*> own_files_;                                   // By their identities.
  std::set<const void*> files_sharing_loop_variables_;
  std::vector<ImportingPackage> in_progress_;  // Each of these packages imports the next.
};

}  // namespace minigo::packages
