#include "frontend/modules/module_graph.h"

#include <algorithm>
#include <set>
#include <utility>

namespace minigo::modules {
namespace {

void raise_to(Selection& selection, const ModuleVersion& required) {
  std::string& version = selection.emplace(required.path, required.version).first->second;
  if (std::is_lt(compare_versions(version, required.version))) version = required.version;
}

// A go.mod that lists all it needs prunes the graph: its requirements count, but theirs are not
// looked at. Below one that does not, everything is.
class GraphWalk {
 public:
  GraphWalk(std::span<const ModFile> main_modules, const ModFileReader& read)
      : main_modules_(main_modules), read_(read) {}

  void visit(const ModuleVersion& module, bool is_pruned) {
    if (is_ignored_requirement(main_modules_, module)) return;
    raise_to(selection, module);
    if (!seen_.emplace(module, is_pruned).second) return;
    waiting_.push_back(module);
    waiting_is_pruned_.push_back(is_pruned);
  }

  // Reads the go.mod files that are queued, and returns whether there were any.
  bool read_next_level() {
    const std::vector<bool> is_pruned = std::exchange(waiting_is_pruned_, {});
    const std::vector<ModFile> files = read_(std::exchange(waiting_, {}));
    for (size_t i = 0; i < files.size(); ++i) {
      for (const ModuleVersion& required : files[i].requirements) {
        if (!is_pruned[i] || !files[i].lists_all_it_needs()) {
          visit(required, false);
        } else if (!is_ignored_requirement(main_modules_, required)) {
          raise_to(selection, required);
        }
      }
    }
    return !files.empty();
  }

  Selection selection;

 private:
  std::span<const ModFile> main_modules_;
  const ModFileReader& read_;
  std::set<std::pair<ModuleVersion, bool>> seen_;
  std::vector<ModuleVersion> waiting_;
  std::vector<bool> waiting_is_pruned_;
};

}  // namespace

bool is_ignored_requirement(std::span<const ModFile> main_modules,
                            const ModuleVersion& requirement) {
  return std::ranges::any_of(main_modules, [&](const ModFile& main) {
    return main.module_path == requirement.path ||
           std::ranges::count(main.exclusions, requirement) != 0;
  });
}

Selection select_listed(std::span<const ModFile> main_modules) {
  Selection selection;
  for (const ModFile& main : main_modules) {
    for (const ModuleVersion& required : main.requirements) {
      if (!is_ignored_requirement(main_modules, required)) raise_to(selection, required);
    }
  }
  return selection;
}

Selection select_from_graph(std::span<const ModFile> main_modules, const ModFileReader& read) {
  GraphWalk walk(main_modules, read);
  for (const ModFile& main : main_modules) {
    for (const ModuleVersion& required : main.requirements) {
      walk.visit(required, main.lists_all_it_needs());
    }
  }
  const Selection listed = select_listed(main_modules);
  while (walk.read_next_level()) {
    // If another requirement has raised a listed module's version, the new version's own
    // requirements count too.
    for (const auto& [path, version] : listed) {
      if (walk.selection[path] != version) walk.visit({path, walk.selection[path]}, true);
    }
  }
  return walk.selection;
}

}  // namespace minigo::modules
