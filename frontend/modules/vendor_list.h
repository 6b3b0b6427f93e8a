// vendor/modules.txt: which modules the packages of a vendor folder were copied from.
#pragma once

#include <optional>
#include <set>
#include <string>
#include <string_view>
#include <vector>

#include "frontend/modules/mod_file.h"

namespace minigo::modules {

struct VendorList {
  struct Entry {
    ModuleVersion module;  // With no version, it only records a replacement of every version.
    std::optional<ModuleVersion> replacement;
    bool is_explicit = false;
    int go_version = kUnstatedGoVersion;
    std::set<std::string, std::less<>> packages;
  };

  // Empty if the folder has no list.
  static VendorList read(const Path& folder);

  // Null if the package is not listed.
  const Entry* provider_of(std::string_view import_path) const;

  // Throws Error unless the folder was made from these requirements and replacements.
  void check_consistency(const std::vector<ModuleVersion>& requirements,
                         const std::vector<Replacement>& replacements) const;

  Path folder;
  bool is_for_workspace = false;
  std::vector<Entry> entries;
};

}  // namespace minigo::modules
