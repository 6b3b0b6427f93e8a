#include "frontend/packages/patterns.h"

#include <algorithm>
#include <functional>
#include <system_error>

#include "base/text/splitting.h"
#include "frontend/modules/error.h"

namespace minigo::packages {
namespace {

constexpr std::string_view kWildcard = "...";

bool is_spelled_as_folder(std::string_view word) {
  return word.starts_with('/') || modules::is_within(word, ".") || modules::is_within(word, "..");
}

bool matches_exactly(std::string_view pattern, std::string_view name) {
  const size_t last = pattern.rfind(kWildcard);
  if (last == std::string_view::npos) return pattern == name;
  const std::string_view start = base::cut(pattern, kWildcard).first;
  const std::string_view end = pattern.substr(last + kWildcard.size());
  if (!name.starts_with(start) || !name.substr(start.size()).ends_with(end)) return false;
  name = name.substr(start.size(), name.size() - start.size() - end.size());
  for (std::string_view rest = pattern.substr(start.size(), last - start.size()); !rest.empty();) {
    const std::string_view piece = base::cut(rest, kWildcard).first;
    if (name.find(piece) == std::string_view::npos) return false;
    name = base::cut(name, piece).second;
    rest = base::cut(rest, kWildcard).second;
  }
  return true;
}

// `ignore ./a` means that folder of the module, and `ignore a` one of that name at any depth.
bool is_ignored(const Path& folder, const modules::Module* module) {
  if (module == nullptr || !module->is_main() || module->main->ignored.empty()) return false;
  const std::string place =
      '/' + modules::resolved(folder).lexically_relative(module->root).native() + '/';
  return std::ranges::any_of(module->main->ignored, [&](const std::string& entry) {
    const size_t at = place.find((Path("/") / entry / "").lexically_normal().native());
    return entry.starts_with("./") ? at == 0 : at != std::string::npos;
  });
}

// Visits a folder, and those below it in the same module that a pattern does not pass over.
void walk_module(const Path& folder, const modules::Module* module,
                 syntax::Diagnostics& diagnostics, const std::function<void(const Path&)>& visit) {
  if (is_ignored(folder, module)) return;
  const size_t reported = diagnostics.size();
  const auto entries = list_folder(folder, diagnostics);
  if (diagnostics.size() == reported) visit(folder);
  for (const std::filesystem::directory_entry& entry : entries) {
    const std::string name = entry.path().filename();
    std::error_code ignored;
    if (name[0] != '.' && name[0] != '_' && name != "testdata" && name != "vendor" &&
        is_directory(entry.symlink_status(ignored)) && !modules::is_file(entry.path() / "go.mod")) {
      walk_module(entry.path().lexically_normal(), module, diagnostics, visit);
    }
  }
}

std::vector<std::string> expand_folders(const std::string& word, const BuildOptions& options,
                                        syntax::Diagnostics& diagnostics) {
  const std::string pattern = Path(word).lexically_normal();
  const Path fixed = Path(base::cut(pattern, kWildcard).first).parent_path();
  const Path top = fixed.empty() ? "." : fixed;
  const auto workspace = open_workspace(top, true, options);
  const auto site = workspace ? workspace->package_in(top) : std::nullopt;
  const BuildTags tags = options.all_tags();
  std::vector<std::string> found;
  walk_module(top, site ? site->module : nullptr, diagnostics, [&](const Path& folder) {
    if (matches_pattern(pattern, folder.native()) && holds_package(folder, tags)) {
      found.push_back(folder);
    }
  });
  return found;
}

std::vector<std::string> expand_import_paths(std::string_view pattern, bool main_modules_only,
                                             const BuildOptions& options,
                                             syntax::Diagnostics& diagnostics) {
  const auto workspace = modules::Workspace::around(".", options.modules);
  if (workspace == nullptr) return {};
  const std::string_view prefix = base::cut(pattern, kWildcard).first;
  std::vector<const modules::Module*> candidates = workspace->main_modules();
  if (!main_modules_only) {
    std::ranges::copy(workspace->dependencies_near(prefix), std::back_inserter(candidates));
  }
  const BuildTags tags = options.all_tags();
  std::vector<std::string> found;
  for (const modules::Module* module : candidates) {
    if (!modules::is_folder(module->root)) continue;
    walk_module(module->root, module, diagnostics, [&](const Path& folder) {
      const std::string path = module->import_path_of(folder);
      if (matches_pattern(pattern, path) && holds_package(folder, tags)) found.push_back(path);
    });
  }
  std::ranges::sort(found);
  return found;
}

}  // namespace

std::unique_ptr<modules::Workspace> open_workspace(const Path& folder, bool is_package,
                                                   const BuildOptions& options) {
  auto here = modules::Workspace::around(".", options.modules);
  if (here != nullptr && (!is_package || here->package_in(folder))) return here;
  auto there = modules::Workspace::around(folder, options.modules);
  return there != nullptr ? std::move(there) : std::move(here);
}

bool matches_pattern(std::string_view pattern, std::string_view name) {
  return matches_exactly(pattern, name) ||
         (pattern.ends_with("/...") &&
          matches_exactly(pattern.substr(0, pattern.size() - 4), name));
}

std::vector<std::string> expand_pattern(const std::string& word, const BuildOptions& options,
                                        syntax::Diagnostics& diagnostics) try {
  if (word.find(kWildcard) == std::string::npos) {
    if (word != "work" || modules::is_folder(word)) return {word};
    return expand_import_paths(kWildcard, true, options, diagnostics);
  }
  const Path fixed = Path(base::cut(word, kWildcard).first).parent_path();
  if (is_spelled_as_folder(word) || word == kWildcard || modules::is_folder(fixed)) {
    return expand_folders(word, options, diagnostics);
  }
  return expand_import_paths(word, false, options, diagnostics);
} catch (const modules::Error& error) {
  diagnostics.add(error.what());
  return {};
}

std::string LocatedPackage::import_path() const {
  return is_files || site.import_path.empty() ? "command-line-arguments" : site.import_path;
}

LocatedPackage locate_package(const std::vector<std::string>& target, const BuildOptions& options) {
  const std::string& word = target.front();
  const bool is_folder = target.size() == 1 && modules::is_folder(word);
  std::error_code ignored;
  if (!is_folder && !is_spelled_as_folder(word) && !word.ends_with(".go") &&
      word != kStandardInput && !std::filesystem::exists(word, ignored)) {
    if (word.find('@') != std::string::npos) {
      throw modules::Error("{}: minigo runs only the versions that go.mod requires", word);
    }
    if (auto workspace = modules::Workspace::around(".", options.modules)) {
      const modules::PackageSite site = workspace->find_package(word);
      return {std::move(workspace), site, false, shortened(site.folder)};
    }
  }
  if (is_spelled_as_folder(word) && !word.ends_with(".go") &&
      !std::filesystem::exists(word, ignored)) {
    throw modules::Error("stat {}: directory not found", modules::resolved(word).native());
  }
  const Path parent = Path(word).parent_path();
  const Path folder = is_folder ? Path(word) : parent.empty() ? "." : parent;
  LocatedPackage located{open_workspace(folder, is_folder, options),
                         {.folder = modules::resolved(folder)},
                         !is_folder,
                         folder};
  if (located.workspace == nullptr) return located;
  if (const auto site = located.workspace->package_in(folder)) {
    located.site = *site;
  } else if (is_folder && modules::find_upwards(located.site.folder, "go.mod")) {
    throw modules::Error("directory {} is in a module that is not one of those listed in {}", word,
                         located.workspace->governing_file().file.native());
  }
  return located;
}

std::string executable_name(const std::string& import_path,
                            const std::vector<std::string>& target) {
  if (modules::is_file(target.front())) return Path(target.front()).stem();
  const Path path = import_path;
  const std::string last = path.filename();
  const bool is_version = path.has_parent_path() && last.size() > 1 && last[0] == 'v' &&
                          last.find_first_not_of("0123456789", 1) == std::string::npos;
  return is_version ? path.parent_path().filename().native() : last;
}

}  // namespace minigo::packages
