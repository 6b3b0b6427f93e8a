#include "frontend/packages/loader.h"

#include <algorithm>
#include <system_error>
#include <utility>

#include "frontend/packages/test_main.h"
#include "frontend/syntax/parser.h"

namespace minigo::packages {
namespace {

namespace fs = std::filesystem;
using syntax::File;
using types::Package;

// Go's name for a package that belongs to no module.
constexpr std::string_view kLoosePackagePath = "command-line-arguments";
// The first version of Go to give each iteration of a loop its own variables.
constexpr int kOwnLoopVariablesVersion = 22;

std::string_view package_name(const File& file) { return file.name_of(file.package_name()); }

// As messages should show it: from the working directory, if it lies below that.
Path shortened(const Path& absolute) {
  std::error_code ignored;
  const Path relative = absolute.lexically_relative(fs::current_path(ignored));
  return relative.empty() || *relative.begin() == ".." ? absolute : relative;
}

// The packages that may import `path`, as a prefix of theirs. Nothing if all may.
std::optional<std::string_view> internal_owner(std::string_view path) {
  const size_t at = ('/' + std::string(path) + '/').rfind("/internal/");
  if (at == std::string::npos) return std::nullopt;
  return path.substr(0, at == 0 ? 0 : at - 1);
}

}  // namespace

Loader::Loader(Library library)
    : library_(std::move(library)), checker_(context_, diagnostics_, *this) {}

Package* Loader::load(const std::vector<std::string>& target) {
  std::optional<std::vector<File>> files = open_target(target, TestFiles::Skip);
  if (!files) return nullptr;
  const bool is_command = package_name(files->front()) == "main";
  return check(target_path_, is_command ? "main" : target_path_, std::move(*files));
}

Loader::Tests Loader::load_tests(const std::vector<std::string>& target) {
  const std::optional<std::vector<File>> files = open_target(target, TestFiles::Include);
  Tests tests{.import_path = target_path_};
  if (!files) return tests;

  // Test files of package x_test make a second package, which imports the first like any other.
  std::vector<File> inside, outside;
  for (const File& file : *files) {
    const bool external = is_test_file(file.name()) && package_name(file).ends_with("_test");
    (external ? outside : inside).push_back(file);
  }
  TestMain test_main;
  for (const auto& [suffix, part] : {std::pair{"", &inside}, std::pair{"_test", &outside}}) {
    if (part->empty()) continue;
    const std::string path = target_path_ + suffix;
    test_main.add_package(path, *part, diagnostics_);
    check(path, path, *part);
  }
  if (!diagnostics_.empty()) return tests;
  tests.exist = std::ranges::any_of(*files, is_test_file, &File::name);
  if (!tests.exist) return tests;
  if (const auto file = syntax::parse_file(kTestMainFile, test_main.source(), diagnostics_)) {
    tests.main = check(target_path_ + ".test", "main", {*file});
  }
  return tests;
}

Package* Loader::start_prompt(std::function<std::string_view(std::string_view name)> path_of) {
  implicit_path_of_ = std::move(path_of);
  module_ = Module::enclosing(".", diagnostics_);
  folder_path_ = module_ ? module_->import_path_of(".") : "";
  in_progress_.emplace_back(kLoosePackagePath);
  library("runtime");
  return checker_.add_interactive("main");
}

std::optional<types::Fragment> Loader::check_input(Package* main, File file) {
  // A package that was unsound is read again, since it may have been mended.
  std::erase_if(own_packages_, [](const auto& entry) { return entry.second == nullptr; });
  const std::byte* blob = own_files_.emplace_back(file.blob().data());
  std::optional<types::Fragment> fragment = checker_.check_fragment(main, std::move(file));
  std::erase(own_files_, blob);
  return fragment;
}

Package* Loader::import_implicitly(std::string_view name) {
  return name == "unsafe" ? context_.unsafe_package() : library(implicit_path_of_(name));
}

// Reads the target's files, and finds the module that they are in.
std::optional<std::vector<File>> Loader::open_target(const std::vector<std::string>& target,
                                                     TestFiles tests) {
  std::error_code ignored;
  const Path first = target.front();
  const bool is_folder = target.size() == 1 && fs::is_directory(first, ignored);
  const Path folder = is_folder ? first : first.has_parent_path() ? first.parent_path() : ".";
  module_ = Module::enclosing(folder, diagnostics_);
  folder_path_ = module_ ? module_->import_path_of(folder) : "";
  target_path_ = module_ && is_folder ? folder_path_ : std::string(kLoosePackagePath);
  if (!diagnostics_.empty()) return std::nullopt;
  library("runtime");
  auto files =
      is_folder ? read_folder(folder, tests, diagnostics_) : read_files(target, diagnostics_);
  // As in Go, files that are named outright do not take their module's version.
  if (files) note_versions(*files, module_ && is_folder ? module_->version : kGoVersion);
  return files;
}

void Loader::note_versions(const std::vector<File>& files, int of_module) {
  for (const File& file : files) {
    if (version_required(file.build_constraint()).value_or(of_module) < kOwnLoopVariablesVersion) {
      files_sharing_loop_variables_.push_back(file.blob().data());
    }
  }
}

bool Loader::shares_loop_variables(const File& file) const {
  return std::ranges::count(files_sharing_loop_variables_, file.blob().data()) != 0;
}

Package* Loader::check(const std::string& path, std::string_view name_in_program,
                       std::vector<File> files) {
  own_packages_[path] = nullptr;
  for (const File& file : files) {
    own_files_.push_back(file.blob().data());
    if (package_name(file) == package_name(files[0])) continue;
    diagnostics_.add(fmt::format("found packages {} ({}) and {} ({})", package_name(files[0]),
                                 files[0].name(), package_name(file), file.name()));
    return nullptr;
  }
  const size_t reported = diagnostics_.size();
  in_progress_.push_back(path);
  Package* package = checker_.check_package(name_in_program, std::move(files));
  in_progress_.pop_back();
  return own_packages_[path] = diagnostics_.size() == reported ? package : nullptr;
}

Package* Loader::library(std::string_view path) {
  if (const auto found = library_packages_.find(path); found != library_packages_.end()) {
    return found->second;
  }
  std::vector<File> files = library_(path);
  if (files.empty()) return nullptr;
  auto& [key, package] = *library_packages_.emplace(path, nullptr).first;
  return package = checker_.add_library(key, std::move(files));
}

Package* Loader::import(std::string_view path, const File& file, syntax::Position position) {
  const auto refuse = [&](std::string message) {
    diagnostics_.add(file, position, std::move(message));
    return nullptr;
  };
  const bool is_own = std::ranges::find(own_files_, file.blob().data()) != own_files_.end();
  if (std::string reason = is_own ? why_forbidden(path) : ""; !reason.empty()) {
    return refuse(std::move(reason));
  }
  if (Package* package = library(path)) return package;

  auto known = own_packages_.find(path);
  if (known == own_packages_.end()) {
    const std::optional<Path> folder = module_ ? module_->folder_of(path) : std::nullopt;
    if (!folder) return refuse(why_missing(path));
    known = own_packages_.emplace(path, nullptr).first;
    auto files = read_folder(shortened(*folder), TestFiles::Skip, diagnostics_);
    if (files && package_name(files->front()) == "main") {
      return refuse(fmt::format("import \"{}\" is a program, not an importable package", path));
    }
    if (!files) return nullptr;
    note_versions(*files, module_->version_of(path, *folder));
    check(known->first, known->first, std::move(*files));
  }
  return known->second;
}

// Empty if the package being checked may import `path`.
std::string Loader::why_forbidden(std::string_view path) const {
  if (path == "C") return "import \"C\" needs cgo, which minigo does not support";
  if (path.starts_with('/')) return fmt::format("import path cannot be absolute path: {}", path);
  if (is_within(path, ".") || is_within(path, "..")) {
    return fmt::format(
        "relative import paths are not supported: import \"{}\" by its path in a module", path);
  }
  const Path spelled = path;
  if (path.ends_with('/') || spelled.lexically_normal().native() != path) {
    return fmt::format("non-canonical import path \"{}\"", path);
  }
  if (const auto owner = internal_owner(path)) {
    const std::string& importer = in_progress_.size() == 1 ? folder_path_ : in_progress_.back();
    if (owner->empty() || !is_within(importer, *owner)) {
      return fmt::format("use of internal package {} not allowed", path);
    }
  }
  std::string cycle;
  for (auto link = std::ranges::find(in_progress_, path); link != in_progress_.end(); ++link) {
    cycle += *link + " imports ";
  }
  if (cycle.empty()) return {};
  return fmt::format("import cycle not allowed: {}{}\n\tmove what they share into another package",
                     cycle, path);
}

std::string Loader::why_missing(std::string_view path) const {
  if (module_ && is_within(path, module_->path)) {
    const std::string folder = Path(module_->root) += path.substr(module_->path.size());
    std::error_code ignored;
    return fmt::format("package {} is not in module {}: {}", path, module_->path,
                       fs::is_directory(folder, ignored) ? "its folder is in another module"
                                                         : "there is no folder " + folder);
  }
  if (module_) {
    for (const Module::Replacement& other : module_->replacements) {
      if (!is_within(path, other.module_path)) continue;
      return fmt::format("package {} is not in {}, which replaces module {} in go.mod", path,
                         other.folder.lexically_normal().native(), other.module_path);
    }
    for (const std::string& required : module_->requirements) {
      if (!is_within(path, required)) continue;
      return fmt::format(
          "package {} is in module {}, and minigo downloads nothing\n\trun `go mod vendor`, or add "
          "`replace {} => FOLDER` to go.mod",
          path, required, required);
    }
  }
  // Only the standard library's paths have no domain name.
  if (path.substr(0, path.find('/')).find('.') == std::string_view::npos) {
    return fmt::format(
        "package {} is not in minigo's standard library\n\tif it is one of Go's, do without it or "
        "use Go; if it is yours, import it by the module path in go.mod",
        path);
  }
  return fmt::format("no required module provides package {}\n\t{}", path,
                     module_ ? "add it with `go get`, then run `go mod vendor`"
                             : "there is no go.mod in this folder or above it; make one with `go "
                               "mod init`, then `go get` the package and run `go mod vendor`");
}

}  // namespace minigo::packages
