// What the build found out about the standard library, so that a program can start without opening
// each package that it imports.
#pragma once

#include <algorithm>
#include <cstdint>
#include <span>
#include <string_view>

namespace minigo::compiler {

struct PackageOutline {
  std::string_view path;
  std::span<const uint32_t> imports;  // Indexes into LibraryIndex::packages.
  // The variables that get their values before main, as indexes into PackageInfo::objects. Nobody
  // could tell when the others get theirs, so they wait until they are first used.
  std::span<const uint32_t> eager_variables;
  bool has_init_functions = false;
  // Whether compiled Go would run any code to initialise the package itself.
  bool has_dynamic_values = false;
};

// A function whose go:linkname gives its body to a declaration elsewhere.
struct PushedFunction {
  std::string_view symbol;      // net.newUnixFile
  std::string_view definition;  // os.net_newUnixFile
};

struct LibraryIndex {
  std::span<const PackageOutline> packages;  // Ordered by path.
  std::span<const PushedFunction> pushed_functions;

  const PackageOutline* find(std::string_view path) const {
    const auto found = std::ranges::lower_bound(packages, path, {}, &PackageOutline::path);
    return found != packages.end() && found->path == path ? &*found : nullptr;
  }
};

}  // namespace minigo::compiler
