#include "frontend/modules/vendor_list.h"

#include <algorithm>
#include <span>

#include "base/text/splitting.h"
#include "frontend/modules/error.h"

namespace minigo::modules {
namespace {

ModuleVersion path_and_version(std::string_view words) {
  const std::vector<std::string_view> parts = base::fields(words);
  if (parts.empty()) return {};
  return {std::string(parts[0]), std::string(parts.size() > 1 ? parts[1] : "")};
}

}  // namespace

// Each module has a line "# path version => replacement", then "## explicit; go 1.21", and then a
// line for each of its packages.
VendorList VendorList::read(const Path& folder) {
  VendorList list{folder};
  const std::string source = read_if_present(folder / "modules.txt").value_or("");
  for (const std::string_view line : base::fields(source, "\r\n")) {
    if (line.starts_with("# ")) {
      const auto [module, replacement] = base::cut(line.substr(2), "=>");
      Entry& entry = list.entries.emplace_back(Entry{path_and_version(module)});
      if (!replacement.empty()) entry.replacement = path_and_version(replacement);
    } else if (list.entries.empty()) {
      list.is_for_workspace |= line.starts_with("## workspace");
    } else if (line.starts_with("## ")) {
      Entry& entry = list.entries.back();
      for (const std::string_view word : base::fields(line, " ;")) {
        entry.is_explicit |= word == "explicit";
        entry.go_version = parse_go_version(word).value_or(entry.go_version);
      }
    } else {
      list.entries.back().packages.emplace(line);
    }
  }
  return list;
}

const VendorList::Entry* VendorList::provider_of(std::string_view import_path) const {
  const auto found = std::ranges::find_if(
      entries, [&](const Entry& entry) { return entry.packages.contains(import_path); });
  return found == entries.end() ? nullptr : &*found;
}

void VendorList::check_consistency(const std::vector<ModuleVersion>& requirements,
                                   const std::vector<Replacement>& replacements) const {
  std::string faults;
  const auto note = [&](const ModuleVersion& module, std::string_view fault) {
    faults += fmt::format("\n\t{}: {}", module.text(), fault);
  };
  const auto entry_for = [&](const ModuleVersion& module) {
    const auto found = std::ranges::find(entries, module, &Entry::module);
    return found == entries.end() ? Entry{} : *found;
  };
  for (const ModuleVersion& required : requirements) {
    if (entry_for(required).is_explicit) continue;
    note(required,
         "is explicitly required in go.mod, but not marked as explicit in vendor/modules.txt");
  }
  for (const Replacement& wanted : replacements) {
    if (find_replacement(replacements, wanted.from) != &wanted) continue;
    const std::optional<ModuleVersion> found = entry_for(wanted.from).replacement;
    // A workspace's list leaves out what its own modules make needless, and rewrites folders.
    if (is_for_workspace && (!found || wanted.to.version.empty())) continue;
    if (!found) {
      note(wanted.from, "is replaced in go.mod, but not marked as replaced in vendor/modules.txt");
    } else if (*found != wanted.to) {
      note(wanted.from, fmt::format("is replaced by {} in go.mod, but marked as replaced by {} in "
                                    "vendor/modules.txt",
                                    wanted.to.text(), found->text()));
    }
  }
  for (const Entry& entry : entries) {
    if (entry.is_explicit && std::ranges::count(requirements, entry.module) == 0) {
      note(entry.module,
           "is marked as explicit in vendor/modules.txt, but not explicitly required in go.mod");
    }
    if (entry.replacement && find_replacement(replacements, entry.module) == nullptr) {
      note(entry.module, "is marked as replaced in vendor/modules.txt, but not replaced in go.mod");
    }
  }
  if (faults.empty()) return;
  throw Error(
      "inconsistent vendoring in {}:{}\n\n\tTo ignore the vendor directory, use -mod=readonly or "
      "-mod=mod.\n\tTo sync the vendor directory, run:\n\t\tgo {} vendor",
      folder.parent_path().native(), faults, is_for_workspace ? "work" : "mod");
}

}  // namespace minigo::modules
