// The versions of Go, and the paths and versions of modules.
#pragma once

#include <compare>
#include <optional>
#include <string>
#include <string_view>

namespace minigo::modules {

// A version of Go is known by its minor number.
inline constexpr int kGoVersion = 26;
// The language version of a module whose go.mod has no `go` line.
inline constexpr int kUnstatedGoVersion = 16;

// 21 for "1.21", "1.21.4" or "1.21rc1". Nothing if it is no version.
std::optional<int> parse_go_version(std::string_view text);

// Whether it is a whole semantic version, such as v1.2.3, v0.1.0-rc.1 or v2.0.0+incompatible.
bool is_module_version(std::string_view text);
// The precedence of two such versions.
std::strong_ordering compare_versions(std::string_view left, std::string_view right);

// Whether a module may have this path. A valid path cannot escape a folder that it is appended to.
bool is_module_path(std::string_view path);

// Whether `path` is `prefix` or a package below it.
bool is_within(std::string_view path, std::string_view prefix);

struct ModuleVersion {
  std::string path;
  std::string version;

  std::string text() const { return version.empty() ? path : path + '@' + version; }
  // NOLINTNEXTLINE(modernize-use-nullptr)
  friend auto operator<=>(const ModuleVersion&, const ModuleVersion&) = default;
};

}  // namespace minigo::modules
