#include "frontend/modules/workspace.h"

#include <algorithm>
#include <utility>

#include "base/text/splitting.h"
#include "frontend/modules/error.h"

namespace minigo::modules {
namespace {

std::optional<Path> find_work_file(const Path& folder, const Path& setting) {
  if (setting == "off") return std::nullopt;
  if (setting.empty() || setting == "auto") return find_upwards(folder, "go.work");
  if (setting.is_relative()) throw Error("invalid GOWORK: not an absolute path");
  return setting;
}

std::vector<Path> sum_files_of(const std::optional<ModFile>& work_file,
                               const std::vector<ModFile>& main_files) {
  std::vector<Path> files;
  for (const ModFile& main : main_files) files.push_back(Path(main.file).replace_extension(".sum"));
  if (work_file) files.push_back(Path(work_file->file) += ".sum");
  return files;
}

// Nothing if the module has no such package. A go.mod on the way down starts another module.
std::optional<PackageSite> site_within(const Module& module, std::string_view import_path) {
  if (!module.is_standard() && !is_within(import_path, module.id.path)) return std::nullopt;
  const Path relative =
      Path(import_path.substr(module.is_standard() ? 0 : module.id.path.size())).relative_path();
  for (Path below = relative; !below.empty(); below = below.parent_path()) {
    if (is_file(module.root / below / "go.mod")) return std::nullopt;
  }
  const Path folder = relative.empty() ? module.root : module.root / relative;
  if (!has_go_files(folder)) return std::nullopt;
  return PackageSite{std::string(import_path), folder, &module};
}

}  // namespace

std::string Module::import_path_of(const Path& folder) const {
  const std::string below = folder.lexically_relative(root);
  return below == "." ? id.path : is_standard() ? below : id.path + '/' + below;
}

std::unique_ptr<Workspace> Workspace::around(const Path& folder, const Options& options) {
  using Role = ModFile::Role;
  const Path start = resolved(folder);
  std::optional<ModFile> work;
  std::vector<ModFile> mains;
  if (const std::optional<Path> file = find_work_file(start, options.work_file)) {
    if (!options.mod_file.empty()) throw Error("-modfile cannot be used in workspace mode");
    work = ModFile::read(*file, resolved(file->parent_path()), Role::Workspace);
    for (const Path& root : work->used) {
      mains.push_back(ModFile::read(root / "go.mod", root, Role::MainModule));
    }
  } else if (const std::optional<Path> nearest = find_upwards(start, "go.mod")) {
    mains.push_back(ModFile::read(options.mod_file.empty() ? *nearest : options.mod_file,
                                  nearest->parent_path(), Role::MainModule));
  } else {
    return nullptr;
  }
  return std::unique_ptr<Workspace>(new Workspace(std::move(work), std::move(mains), options));
}

Workspace::Workspace(std::optional<ModFile> work_file, std::vector<ModFile> main_files,
                     const Options& options)
    : work_file_(std::move(work_file)),
      main_files_(std::move(main_files)),
      mode_(options.mode),
      cache_(options.cache, options.fetch, sum_files_of(work_file_, main_files_)) {
  for (const ModFile& main : main_files_) {
    const Module module{.id = {main.module_path},
                        .root = main.root,
                        .go_version = main.language_version(),
                        .main = &main};
    if (!modules_.emplace(main.module_path, module).second) {
      throw Error("module {} appears multiple times in workspace", main.module_path);
    }
  }
  gather_replacements();
  if (!modules_.contains("std")) open_vendor_folder();
}

// A replacement in go.work overrides those in go.mod files. Without one, the main modules must
// agree.
void Workspace::gather_replacements() {
  if (work_file_) replacements_ = work_file_->replacements;
  const std::vector<Replacement> overrides = replacements_;
  for (const ModFile& main : main_files_) {
    const auto earlier_count = static_cast<std::ptrdiff_t>(replacements_.size());
    for (const Replacement& next : main.replacements) {
      if (find_replacement(overrides, next.from) != nullptr) continue;
      const auto conflicts = [&](const Replacement& other) {
        return other.from == next.from &&
               (other.folder != next.folder || (next.folder.empty() && other.to != next.to));
      };
      if (std::any_of(replacements_.begin(), replacements_.begin() + earlier_count, conflicts) &&
          !modules_.contains(next.from.path)) {
        throw Error("conflicting replacements for {}; choose one with a replace line in go.work",
                    next.from.text());
      }
      replacements_.push_back(next);
    }
  }
}

void Workspace::open_vendor_folder() {
  constexpr int kVendorsByDefaultVersion = 14;
  const Path folder = governing_file().root / "vendor";
  const bool is_default =
      mode_.empty() && is_folder(folder) && governing_file().go_version >= kVendorsByDefaultVersion;
  if (!is_default && mode_ != "vendor") return;
  VendorList list = VendorList::read(folder);
  if (is_default && list.is_for_workspace != work_file_.has_value()) return;
  std::vector<ModuleVersion> required;
  for (const ModFile& main : main_files_) {
    required.insert(required.end(), main.requirements.begin(), main.requirements.end());
  }
  // Older lists do not have the marks that the check reads.
  if (governing_file().go_version >= kVendorsByDefaultVersion) {
    list.check_consistency(required, replacements_);
  }
  vendor_ = std::move(list);
}

std::vector<const Module*> Workspace::main_modules() const {
  std::vector<const Module*> found;
  for (const ModFile& main : main_files_) found.push_back(&modules_.at(main.module_path));
  return found;
}

const Selection& Workspace::selection() {
  if (selection_) return *selection_;
  const Selection listed = select_listed(main_files_);
  if (!work_file_ && mode_ != "mod" && governing_file().lists_all_it_needs()) {
    return selection_.emplace(listed);
  }
  Selection whole = select_from_graph(
      main_files_, [&](std::span<const ModuleVersion> modules) { return read_mod_files(modules); });
  selection_ = listed;
  for (const auto& [path, version] : whole) require_selected({path, version});
  return *(selection_ = std::move(whole));
}

// Unless -mod=mod allows it, a lone go.mod must already say what is selected.
void Workspace::require_selected(const ModuleVersion& required) {
  if (work_file_ || mode_ == "mod" || is_ignored_requirement(main_files_, required)) return;
  const auto listed = selection_->find(required.path);
  if (listed == selection_->end()) return;
  if (std::is_gteq(compare_versions(listed->second, required.version))) return;
  selection_.reset();
  throw Error("updates to go.mod needed, since {} is required; to update it:\n\tgo mod tidy",
              required.text());
}

std::optional<ModuleVersion> Workspace::to_download(const ModuleVersion& module) const {
  const Replacement* replacement = find_replacement(replacements_, module);
  if (replacement == nullptr) return module;
  return replacement->folder.empty() ? std::optional(replacement->to) : std::nullopt;
}

std::vector<ModFile> Workspace::read_mod_files(std::span<const ModuleVersion> modules) {
  std::vector<ModuleVersion> cached;
  for (const ModuleVersion& module : modules) {
    if (const auto source = to_download(module)) cached.push_back(*source);
  }
  cache_.require_mod_files(cached);
  std::vector<ModFile> files;
  for (const ModuleVersion& module : modules) {
    const auto source = to_download(module);
    const Path file = source ? cache_.mod_file_of(*source)
                             : find_replacement(replacements_, module)->folder / "go.mod";
    if (!is_file(file)) {
      throw Error("{} is replaced by {}, which has no go.mod", module.text(),
                  file.parent_path().native());
    }
    files.push_back(ModFile::read(file, file.parent_path(), ModFile::Role::Dependency));
  }
  return files;
}

const Module& Workspace::open_dependency(const ModuleVersion& id) {
  if (const auto found = modules_.find(id.path); found != modules_.end()) return found->second;
  Module module{.id = id};
  if (const Replacement* replacement = find_replacement(replacements_, id)) {
    module.replacement = replacement->to;
    module.root = replacement->folder;
  }
  if (const auto source = to_download(id)) {
    cache_.require_sources({&*source, 1});
    module.root = cache_.source_of(*source);
    module.sum = cache_.sum_of(*source);
  } else if (!is_folder(module.root)) {
    throw Error("{}: replacement directory {} does not exist", id.text(), module.replacement->path);
  }
  if (const Path file = module.root / "go.mod"; is_file(file)) {
    const ModFile own = ModFile::read(file, module.root, ModFile::Role::Dependency);
    module.go_version = own.language_version();
    if (module.go_version > kGoVersion) {
      throw Error("{} requires go >= 1.{} (minigo runs go 1.{})", id.text(), module.go_version,
                  kGoVersion);
    }
    for (const ModuleVersion& required : own.requirements) require_selected(required);
  }
  return modules_.emplace(id.path, std::move(module)).first->second;
}

PackageSite Workspace::find_package(std::string_view import_path) {
  std::vector<PackageSite> found = find_in_main_modules(import_path);
  if (vendor_) return found.empty() ? find_vendored(import_path) : found.front();
  const auto is_nested = [&](const auto& listed) {
    return is_within(import_path, listed.first) &&
           is_within(listed.first, found[0].module->id.path);
  };
  if (found.empty() || std::ranges::any_of(select_listed(main_files_), is_nested)) {
    find_in_dependencies(import_path, found);
  }
  if (found.empty()) explain_missing(import_path);
  if (found.size() == 1) return found.front();
  std::string places;
  for (const PackageSite& site : found) {
    places += fmt::format("\n\t{} ({})", site.module->id.text(), site.folder.native());
  }
  throw Error("ambiguous import: found package {} in multiple modules:{}", import_path, places);
}

std::vector<PackageSite> Workspace::find_in_main_modules(std::string_view import_path) const {
  std::vector<PackageSite> found;
  for (const Module* module : main_modules()) {
    if (auto site = site_within(*module, import_path)) found.push_back(std::move(*site));
  }
  return found;
}

PackageSite Workspace::find_vendored(std::string_view import_path) {
  constexpr int kListedPackagesOnlyVersion = 23;
  const Path folder = vendor_->folder / import_path;
  const VendorList::Entry* entry = vendor_->provider_of(import_path);
  if (!has_go_files(folder)) explain_missing(import_path);
  if (entry == nullptr && governing_file().go_version >= kListedPackagesOnlyVersion) {
    throw Error(
        "ignoring package {} which exists in the vendor directory but is missing from "
        "vendor/modules.txt\n\tto sync the vendor directory, run go mod vendor",
        import_path);
  }
  if (entry == nullptr) return {std::string(import_path), folder};
  const Module module{.id = entry->module,
                      .replacement = entry->replacement,
                      .root = vendor_->folder / entry->module.path,
                      .go_version = entry->go_version};
  return {std::string(import_path), folder,
          &modules_.emplace(module.id.path, module).first->second};
}

void Workspace::find_in_dependencies(std::string_view import_path,
                                     std::vector<PackageSite>& found) {
  if (modules_.contains("std")) return;
  std::vector<ModuleVersion> candidates;
  for (const auto& [path, version] : selection()) {
    if (is_within(import_path, path)) candidates.push_back({path, version});
  }
  // A folder that replaces a module needs no version, so minigo does not insist on a requirement.
  for (const Replacement& other : replacements_) {
    const ModuleVersion& from = other.from;
    if (!other.folder.empty() && from.version.empty() && is_within(import_path, from.path) &&
        candidates.empty() && found.empty() && !is_ignored_requirement(main_files_, from)) {
      candidates.push_back(from);
    }
  }
  // go.sum need not cover a module that provides no package, so those without a sum go last.
  const auto has_source = [&](const ModuleVersion& id) {
    const auto source = to_download(id);
    return !source || !cache_.sum_of(*source).empty();
  };
  std::stable_partition(candidates.begin(), candidates.end(), has_source);
  for (const ModuleVersion& id : candidates) {
    if (!found.empty() && !has_source(id)) return;
    if (auto site = site_within(open_dependency(id), import_path)) found.push_back(*site);
  }
}

void Workspace::explain_missing(std::string_view import_path) {
  const Module* nearest = nullptr;
  for (const auto& [path, module] : modules_) {
    if (is_within(import_path, path)) nearest = &module;
  }
  if (nearest != nullptr) {
    const Path folder = Path(nearest->root) += import_path.substr(nearest->id.path.size());
    throw Error("package {} is not in module {}: {} {}", import_path, nearest->id.text(),
                !is_folder(folder)      ? "there is no folder"
                : !has_go_files(folder) ? "there are no Go files in"
                                        : "another module has",
                folder.native());
  }
  // Only the standard library's paths have no domain name.
  if (base::cut(import_path, "/").first.find('.') == std::string_view::npos) {
    throw Error("package {} is not in std", import_path);
  }
  if (vendor_) {
    throw Error("cannot find module providing package {}: it is not in {}\n\trun `go mod vendor`",
                import_path, vendor_->folder.native());
  }
  throw Error("no required module provides package {0}; to add it:\n\tgo get {0}", import_path);
}

std::optional<PackageSite> Workspace::package_in(const Path& folder) {
  const Path place = resolved(folder);
  const std::optional<Path> mod_file = find_upwards(place, "go.mod");
  if (!mod_file) return std::nullopt;
  const Path root = mod_file->parent_path();
  const Module* owner = nullptr;
  for (const Module* module : main_modules()) {
    if (module->root == root) owner = module;
  }
  for (const Replacement& other : replacements_) {
    if (owner != nullptr || vendor_ || other.folder.empty() || resolved(other.folder) != root) {
      continue;
    }
    const auto selected = selection().find(other.from.path);
    if (selected == selection().end()) continue;
    const ModuleVersion id{selected->first, selected->second};
    if (find_replacement(replacements_, id) == &other) owner = &open_dependency(id);
  }
  if (owner == nullptr) return std::nullopt;
  const std::string below = place.lexically_relative(root);
  if (vendor_ && below.starts_with("vendor/")) {
    return find_vendored(base::cut(below, "/").second);
  }
  return PackageSite{owner->import_path_of(owner->root / below), place, owner};
}

std::vector<const Module*> Workspace::dependencies_near(std::string_view prefix) {
  const auto is_near = [&](std::string_view path) {
    return path.starts_with(prefix) || is_within(prefix, path);
  };
  std::vector<const Module*> found;
  if (vendor_) {
    for (const VendorList::Entry& entry : vendor_->entries) {
      if (!is_near(entry.module.path) || entry.packages.empty()) continue;
      if (const Module* module = find_vendored(*entry.packages.begin()).module) {
        found.push_back(module);
      }
    }
    return found;
  }
  for (const auto& [path, version] : Selection(selection())) {
    if (is_near(path)) found.push_back(&open_dependency({path, version}));
  }
  return found;
}

void Workspace::download(const std::vector<std::string>& words) {
  const Selection selected = selection();
  const Selection listed = select_listed(main_files_);
  std::vector<ModuleVersion> wanted;
  const auto want = [&](const ModuleVersion& id, bool is_needed) {
    const auto source = to_download(id);
    if (source && (is_needed || !cache_.sum_of(*source).empty())) wanted.push_back(*source);
  };
  for (const std::string& word : words) {
    const auto [path, version] = base::cut(word, "@");
    const auto found = selected.find(path);
    if (version.empty() && found == selected.end()) {
      throw Error("module {}: not a known dependency", path);
    }
    if (!version.empty() && !is_module_version(version)) {
      throw Error("{}: name a version that go.sum has, of the form v1.2.3", word);
    }
    want({std::string(path), version.empty() ? found->second : std::string(version)}, true);
  }
  if (words.empty()) {
    for (const auto& [path, version] : selected) want({path, version}, listed.contains(path));
  }
  cache_.require_sources(wanted);
  cache_.require_mod_files(wanted);
}

}  // namespace minigo::modules
