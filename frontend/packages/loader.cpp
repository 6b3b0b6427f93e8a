#include "frontend/packages/loader.h"

#include <algorithm>
#include <utility>

#include "frontend/modules/error.h"
#include "frontend/packages/assembly.h"
#include "frontend/packages/directive_rules.h"
#include "frontend/packages/embedded_files.h"
#include "frontend/packages/string_values.h"
#include "frontend/packages/test_main.h"
#include "frontend/syntax/parser.h"
#include "frontend/types/language_version.h"
#include "frontend/types/packing.h"

namespace minigo::packages {
namespace {

using modules::PackageSite;
using syntax::File;
using types::Package;

// The first version of Go to give each iteration of a loop its own variables.
constexpr int kOwnLoopVariablesVersion = 22;
// A file's //go:build line cannot take it further back than this.
constexpr int kOldestFileVersion = 21;

bool report_mixed_packages(const File& one, const File& other, syntax::Diagnostics& diagnostics) {
  diagnostics.add(fmt::format("found packages {} ({}) and {} ({})", package_name(one), one.name(),
                              package_name(other), other.name()));
  return false;
}

bool is_one_package(const Files& files, syntax::Diagnostics& diagnostics) {
  return std::ranges::all_of(files, [&](const File& file) {
    return package_name(file) == package_name(files[0]) ||
           report_mixed_packages(files[0], file, diagnostics);
  });
}

// Test files of package x_test make a second package, which imports the first like any other.
std::pair<Files, Files> split_external_tests(const Files& files) {
  const auto ordinary = std::ranges::find_if_not(files, is_test_file, &File::name);
  const std::string_view own_name = ordinary != files.end() ? package_name(*ordinary) : "";
  Files inside, outside;
  for (const File& file : files) {
    const std::string_view name = package_name(file);
    const bool is_external = is_test_file(file.name()) && name.ends_with("_test") &&
                             (own_name.empty() || name == std::string(own_name) + "_test");
    (is_external ? outside : inside).push_back(file);
  }
  return {inside, outside};
}

// The checker has its own words for these.
bool is_spelled_wrongly(std::string_view path) {
  return path.empty() || path.find_first_of("!\"#$%&'()*,:;<=>?[\\]^{|}`\x7f") != path.npos ||
         std::ranges::any_of(path, [](unsigned char c) { return c <= ' '; });
}

}  // namespace

Loader::Loader(Library library, BuildOptions options, LibraryImports imports)
    : library_(std::move(library)),
      library_imports_(std::move(imports)),
      options_(std::move(options)),
      tags_(options_.all_tags()),
      checker_(context_, diagnostics_, *this) {}

void Loader::set_options(BuildOptions options) {
  options_ = std::move(options);
  tags_ = options_.all_tags();
}

Package* Loader::load(const std::vector<std::string>& target) {
  if (!locate(target)) return nullptr;
  if (target_is_embedded()) return check_embedded_target({});
  std::optional<Files> files = read_target(target, TestFiles::Skip);
  if (!files) return nullptr;
  library("runtime");
  const std::string path = target_.import_path();
  if (package_name(files->front()) != "main") return check(path, path, target_.site, *files);
  for (const File& file : *files) record_.add_directives(file, diagnostics_);
  return diagnostics_.empty() ? check(path, "main", target_.site, *files) : nullptr;
}

Loader::Tests Loader::load_tests(const std::vector<std::string>& target) {
  if (!locate(target)) return {.import_path = target.front()};
  if (target_is_embedded() && !library_packages_.empty()) return {.need_new_loader = true};
  const std::string path = target_.import_path();
  Tests tests{.import_path = path, .folder = target_.site.folder};
  const std::optional<Files> files =
      read_target(target, target_is_embedded() ? TestFiles::Only : TestFiles::Include);
  if (!files) return tests;
  record_.path += ".test";
  record_.is_test = true;

  const auto [inside, outside] = split_external_tests(*files);
  TestMain test_main(path, record_.main_module != nullptr ? record_.main_module->id.path : "");
  if (!inside.empty()) test_main.add_package(path, inside, diagnostics_);
  if (!outside.empty()) test_main.add_package(path + "_test", outside, diagnostics_);
  for (const File& file : *files) {
    if (is_test_file(file.name()) || package_name(file) == "main") {
      record_.add_directives(file, diagnostics_);
    }
  }
  if (!diagnostics_.empty()) return tests;
  if (target_is_embedded()) {
    check_embedded_target(inside);
  } else if (library("runtime"); !inside.empty()) {
    tests.packages.push_back(check(path, path, target_.site, inside));
  }
  if (diagnostics_.empty() && !outside.empty()) {
    const Package* external = check(path + "_test", path + "_test", target_.site, outside);
    if (!target_is_embedded()) tests.packages.push_back(external);
  }
  if (!diagnostics_.empty()) return tests;
  tests.exist = std::ranges::any_of(*files, is_test_file, &File::name);
  tests.are_alone = std::ranges::all_of(*files, is_test_file, &File::name);
  if (tests.exist) tests.main = check_generated_main(kTestMainFile, test_main.source());
  return tests;
}

Package* Loader::load_tool(std::string_view path) {
  library("runtime");
  return check_generated_main(
      "_tool.go",
      fmt::format("package main\nimport tool \"{}\"\nfunc main() {{ tool.Main() }}\n", path));
}

Package* Loader::start_prompt(std::function<std::string_view(std::string_view name)> path_of) {
  implicit_path_of_ = std::move(path_of);
  library_imports_ = nullptr;  // A prompt shows sync.Mutex, whatever package sync imports.
  locate({std::string(kStandardInput)});
  in_progress_.push_back({target_.import_path(), target_.site.import_path});
  library("runtime");
  return checker_.add_interactive("main");
}

std::optional<types::Fragment> Loader::check_input(Package* main, File file) {
  // A package that was unsound is read again, since it may have been mended.
  std::erase_if(own_packages_, [](const auto& entry) { return entry.second == nullptr; });
  const void* identity = *own_files_.insert(file.identity()).first;
  std::optional<types::Fragment> fragment = checker_.check_fragment(main, std::move(file));
  own_files_.erase(identity);
  return fragment;
}

Package* Loader::library(std::string_view path) {
  if (const auto found = library_packages_.find(path); found != library_packages_.end()) {
    return found->second;
  }
  Files files = library_(path);
  if (files.empty()) return nullptr;
  if (path == target_.site.import_path) {
    files.insert(files.end(), embedded_target_tests_.begin(), embedded_target_tests_.end());
  }
  auto& [key, package] = *library_packages_.emplace(path, nullptr).first;
  package = checker_.add_library(key, std::move(files));
  package->name_is_shared = namesakes_.paths().contains(path);
  return package;
}

void Loader::pack_library() {
  for (const auto& [path, package] : library_packages_) {
    types::pack_library_package(checker_.info(package));
  }
  context_.forget_destructors();
}

bool Loader::shares_loop_variables(const File& file) const {
  return files_sharing_loop_variables_.contains(file.identity());
}

bool Loader::locate(const std::vector<std::string>& target) {
  try {
    target_ = locate_package(target, options_);
  } catch (const modules::Error& error) {
    const std::string& word = target.front();
    diagnostics_.add(library_(word).empty()
                         ? error.what()
                         : word +
                               " is built into minigo, and can be named only in Go's src folder");
    return false;
  }
  record_.path = target_.import_path();
  if (!target_.is_files && !is_in_go_source()) record_.main_module = target_.site.module;
  if (target_.workspace != nullptr) record_.add_workspace(*target_.workspace);
  return true;
}

bool Loader::is_in_go_source() const {
  return target_.site.module != nullptr && target_.site.module->is_standard();
}

// In Go's own source, what is tested is the library as minigo ships it.
bool Loader::target_is_embedded() const {
  return !target_.is_files && is_in_go_source() && !library_(target_.site.import_path).empty();
}

std::optional<Files> Loader::read_target(const std::vector<std::string>& target, TestFiles tests) {
  return target_.is_files ? read_files(target, diagnostics_)
                          : read_package(target_.site, target_.shown_folder, tests);
}

std::optional<Files> Loader::read_package(const PackageSite& site, const Path& shown_folder,
                                          TestFiles tests) {
  const size_t reported = diagnostics_.size();
  // The library's tests are chosen as the library itself was.
  const bool is_standard = site.module != nullptr && site.module->is_standard();
  const BuildTags tags = is_standard ? tags_.avoiding_assembly() : tags_;
  auto files =
      read_folder_without_assembly(shown_folder, site.import_path, tests, tags, diagnostics_);
  // The go command parses test files itself, and leaves the syntax of the others to the compiler.
  const auto is_for_the_compiler = [](const syntax::Diagnostic& diagnostic) {
    return diagnostic.line != 0 && !is_test_file(diagnostic.file_name);
  };
  if (!files && reported == 0 && std::ranges::all_of(diagnostics_.sorted(), is_for_the_compiler)) {
    uncompilable_package_ = site.import_path.empty() ? target_.import_path() : site.import_path;
  }
  return files;
}

// A package whose imports have failed is left unchecked, since its errors might all be false.
Package* Loader::check(const std::string& path, std::string_view name_in_program,
                       const PackageSite& site, Files files) {
  const size_t reported = diagnostics_.size();
  Package*& entry = own_packages_[path] = nullptr;
  if (!is_one_package(files, diagnostics_)) return nullptr;
  const EmbeddedFiles embedded(files, site.folder, diagnostics_);
  set_string_values(files, name_in_program, options_.string_values, diagnostics_);
  const std::optional<File> counters =
      instrumenter_.instrument(files, path, path == target_.import_path(), diagnostics_);
  for (const File& file : files) own_files_.insert(file.identity());
  if (counters) files.insert(files.begin(), *counters);

  in_progress_.push_back({path, site.import_path, is_in_go_source()});
  Package* package = nullptr;
  if (load_imports(files) && diagnostics_.size() == reported) {
    namesakes_.add(path, package_name(files.front()));
    if (namesakes_.paths().contains(path)) mark_namesakes();
    package = checker_.check_package(name_in_program, files);
    for (const File& file : files) check_directives(file, is_in_go_source(), diagnostics_);
    // As in Go, files that are named outright do not take their module's version.
    const bool has_module = site.module != nullptr && !(target_.is_files && &site == &target_.site);
    check_versions(package, has_module ? site.module->go_version : modules::kGoVersion);
    if (diagnostics_.size() == reported) embed(package, embedded);
    if (diagnostics_.size() != reported && reported == 0) uncompilable_package_ = path;
  }
  in_progress_.pop_back();
  if (package != nullptr && diagnostics_.size() == reported) return entry = package;
  if (package == nullptr) {
    for (const File& file : files) own_files_.erase(file.identity());
  }
  return nullptr;
}

Package* Loader::check_embedded_target(const Files& test_files) {
  const PackageSite& site = target_.site;
  if (!options_.cover_mode.empty()) {
    diagnostics_.add("-cover cannot count the standard library, which is built into minigo");
  }
  embedded_target_tests_ = test_files;
  const EmbeddedFiles embedded(test_files, site.folder, diagnostics_);
  library("runtime");
  if (!load_imports(test_files) || !diagnostics_.empty()) return nullptr;
  Package* package = library(site.import_path);
  if (checker_.check_all(package)) embed(package, embedded);
  if (diagnostics_.empty()) return package;
  uncompilable_package_ = site.import_path;
  return nullptr;
}

// It is no file of the program's own, so it may import what is internal to the library.
Package* Loader::check_generated_main(std::string_view file_name, std::string_view source) {
  const std::optional<File> file = syntax::parse_file(file_name, source, diagnostics_);
  if (!file) return nullptr;
  Files files{*file};
  if (const auto counters = instrumenter_.file_for_main(diagnostics_)) files.push_back(*counters);
  Package* main = checker_.check_package("main", std::move(files));
  return diagnostics_.empty() ? main : nullptr;
}

// Returns whether the checker can go on.
bool Loader::load_imports(const Files& files) {
  bool are_sound = true;
  for (const File& file : files) {
    for (const syntax::DeclarationId id : file.imports()) {
      const std::string_view path = import_path(file, id);
      if (path == "unsafe" || is_spelled_wrongly(path)) continue;
      are_sound &= import(path, file, file[import_literal(file, id)].position) != nullptr;
    }
  }
  return are_sound;
}

void Loader::check_versions(const Package* package, int of_module) {
  for (const types::FileInfo* info : checker_.info(package).files) {
    const std::optional<int> asked = version_required(info->file.build_constraint());
    const int version = asked ? std::max(*asked, kOldestFileVersion) : of_module;
    if (version < kOwnLoopVariablesVersion) {
      files_sharing_loop_variables_.insert(info->file.identity());
    }
    if (version >= modules::kGoVersion) continue;
    const std::string cause = asked ? fmt::format("file declares //go:build go1.{}", *asked)
                                    : fmt::format("-lang was set to go1.{}; check go.mod", version);
    types::report_newer_features(*info, version, cause, diagnostics_);
  }
}

void Loader::embed(Package* package, const EmbeddedFiles& embedded) {
  if (embedded.variable_count() == 0) return;
  if (const auto file = embedded.generate(*package, diagnostics_)) {
    checker_.check_preamble(package, *file);
  }
}

Package* Loader::import(std::string_view spelled, const File& file, syntax::Position position) {
  const bool is_own = own_files_.contains(file.identity());
  if (std::string reason = is_own ? why_forbidden(spelled, in_progress_) : ""; !reason.empty()) {
    diagnostics_.add(file, position, std::move(reason));
    return nullptr;
  }
  const auto known = own_packages_.find(spelled);
  if (known != own_packages_.end() && file.name() == kTestMainFile) return known->second;
  // The library keeps its copies of other modules in a vendor folder.
  const bool is_vendored = has_domain(spelled) && (!is_own || is_in_go_source());
  const std::string path = (is_vendored ? "vendor/" : "") + std::string(spelled);
  if (Package* package = library(path)) return is_own ? note_import(package) : package;
  try {
    return note_import(import_from_disk(path));
  } catch (const modules::Error& error) {
    diagnostics_.add(file, position, error.what());
    return nullptr;
  }
}

Package* Loader::import_implicitly(std::string_view name) {
  return name == "unsafe" ? context_.unsafe_package()
                          : note_import(library(implicit_path_of_(name)));
}

// Takes null too, and returns what it is given.
Package* Loader::note_import(Package* package) {
  if (package == nullptr) return nullptr;
  const size_t known = namesakes_.paths().size();
  namesakes_.add(package->path, package->name, library_imports_);
  if (namesakes_.paths().size() != known) mark_namesakes();
  package->name_is_shared = namesakes_.paths().contains(package->path);
  return package;
}

void Loader::mark_namesakes() {
  for (const std::string& path : namesakes_.paths()) {
    for (const auto* packages : {&library_packages_, &own_packages_}) {
      const auto found = packages->find(path);
      if (found != packages->end() && found->second != nullptr)
        found->second->name_is_shared = true;
    }
  }
}

Package* Loader::import_from_disk(const std::string& path) {
  if (const auto known = own_packages_.find(path); known != own_packages_.end()) {
    return known->second;
  }
  if (target_.workspace == nullptr && !has_domain(path)) {
    throw modules::Error("package {} is not in std", path);
  }
  if (target_.workspace == nullptr) {
    throw modules::Error(
        "no required module provides package {}\n\tthere is no go.mod in this folder or above it; "
        "make one with `go mod init`, then `go get` the package",
        path);
  }
  const PackageSite site = target_.workspace->find_package(path);
  if (site.module != nullptr && !site.module->is_standard()) {
    record_.dependencies.insert(site.module);
  }
  const std::string& key = own_packages_.emplace(path, nullptr).first->first;
  std::optional<Files> files = read_package(site, shortened(site.folder), TestFiles::Skip);
  if (!files) return nullptr;
  if (package_name(files->front()) == "main") {
    throw modules::Error("import \"{}\" is a program, not an importable package", path);
  }
  return check(key, key, site, std::move(*files));
}

}  // namespace minigo::packages
