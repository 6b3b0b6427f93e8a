#include "tools/doc/module_packages.h"

#include <vector>

#include "base/text/splitting.h"
#include "base/text/words.h"
#include "frontend/modules/error.h"
#include "frontend/packages/patterns.h"
#include "frontend/types/object.h"
#include "tools/program/build.h"

namespace minigo::tools {
namespace {

struct SplitSubject {
  std::string package, name;
};

// A path may hold dots too, as yaml.v3 does, so a subject can be split in several ways.
std::vector<SplitSubject> ways_to_split(const std::string& subject) {
  std::vector<SplitSubject> ways = {{subject, ""}};
  for (size_t at = subject.size() - 1; at > 0 && subject[at] != '/'; --at) {
    if (subject[at] == '.' && at + 1 < subject.size() && subject[at + 1] != '.') {
      ways.push_back({subject.substr(0, at), subject.substr(at + 1)});
    }
  }
  if (types::is_exported(subject) && subject.find('/') == subject.npos) {
    ways.push_back({".", subject});
  }
  return ways;
}

// The main modules' packages come first. Nothing is downloaded, since this list is also searched
// for a name that is only misspelt.
std::vector<std::string> import_paths_at_hand(const packages::BuildOptions& options) {
  const auto workspace = modules::Workspace::around(".", options.modules);
  if (workspace == nullptr) return {};
  std::vector<std::string> roots, paths;
  for (const modules::Module* module : workspace->main_modules()) roots.push_back(module->id.path);
  for (const modules::Module* module : workspace->main_modules()) {
    for (const auto& required : module->main->requirements) roots.push_back(required.path);
  }
  for (const std::string& root : roots) {
    syntax::Diagnostics not_at_hand;
    for (std::string& path : packages::expand_pattern(root + "/...", options, not_at_hand)) {
      paths.push_back(std::move(path));
    }
  }
  return paths;
}

bool starts_with_host(std::string_view path) {
  const auto [host, rest] = base::cut(path, "/");
  return !rest.empty() && host.find('.') != host.npos;
}

// Code calls the packages at yaml.v3 and pgx/v5 yaml and pgx.
std::string_view without_major_version(std::string_view path) {
  const size_t mark = path.find_last_not_of("0123456789");
  const bool has_version = mark > 0 && mark < path.size() - 1 && path[mark] == 'v' &&
                           (path[mark - 1] == '.' || path[mark - 1] == '/');
  return has_version ? path.substr(0, mark - 1) : path;
}

// Folders and whole import paths, the likeliest first.
std::vector<std::string> packages_meant_by(const std::string& word,
                                           const std::vector<std::string>& at_hand) {
  std::vector<std::string> found;
  if (modules::is_folder(word)) found.push_back(word);
  const std::string ending = '/' + word;
  for (const std::string& path : at_hand) {
    if (path == word || path.ends_with(ending) || without_major_version(path).ends_with(ending)) {
      found.push_back(path);
    }
  }
  if (found.empty() && starts_with_host(word)) found.push_back(word);
  return found;
}

// Throws modules::Error if there is no such package, or it cannot be read.
Documentation document_located(const std::string& word, const std::string& name,
                               const packages::BuildOptions& options) {
  const packages::LocatedPackage package = packages::locate_package({word}, options);
  if (package.is_files) throw modules::Error("there is no package {} here", word);
  syntax::Diagnostics faults;
  const auto files = packages::read_folder(package.shown_folder, packages::TestFiles::Skip,
                                           options.all_tags(), faults);
  if (!files) throw modules::Error("{}", base::trim_end(faults.render()));
  return document_package(package.import_path(), *files, name);
}

}  // namespace

std::optional<Documentation> document_from_source(const std::string& subject) try {
  const Build build;
  const std::vector<std::string> at_hand = import_paths_at_hand(build.packages);
  std::optional<Documentation> lacks_name, lacks_package;
  for (const auto& [package, name] : ways_to_split(subject)) {
    for (const std::string& word : packages_meant_by(package, at_hand)) {
      try {
        Documentation found = document_located(word, name, build.loader_options());
        if (found.exists) return found;
        if (!lacks_name) lacks_name = std::move(found);
      } catch (const modules::Error& error) {
        lacks_package = {false, error.what()};
      }
    }
  }
  return lacks_name ? lacks_name : lacks_package;
} catch (const modules::Error& error) {
  return Documentation{false, error.what()};
}

}  // namespace minigo::tools
