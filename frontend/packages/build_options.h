// What the go command's build flags say about which source makes up a program.
#pragma once

#include <algorithm>
#include <string>
#include <vector>

#include "frontend/modules/workspace.h"
#include "frontend/packages/build_constraints.h"

namespace minigo::packages {

struct BuildOptions {
  BuildTags all_tags() const {
    BuildTags all;
    for (const std::string& tag : tags) all.add(tag);
    if (race) all.add("race");
    return all;
  }

  // Whether -coverpkg names the package.
  bool covers(const std::string& import_path) const {
    return std::ranges::count(cover_patterns, "all") != 0 ||
           std::ranges::count(covered_packages, import_path) != 0;
  }

  std::vector<std::string> tags;
  bool race = false;
  std::vector<std::string> string_values;  // Each is importpath.name=value, from -ldflags -X.
  modules::Options modules;

  std::string cover_mode;                     // "set", "count" or "atomic"; empty for no coverage.
  std::vector<std::string> cover_patterns;    // From -coverpkg. None means the package under test.
  std::vector<std::string> covered_packages;  // The import paths that they match.
  // Those of them that count towards coverage even in a program that does not import them.
  std::vector<modules::PackageSite> counted_packages;
  bool fuzz = false;  // Counts the branches that guide a fuzzer.
};

}  // namespace minigo::packages
