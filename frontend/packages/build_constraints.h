// Which files of a folder belong to its package. minigo builds for linux/amd64 without cgo, as Go
// 1.26 would, and also sets the tag `minigo`.
#pragma once

#include <optional>
#include <string_view>

namespace minigo::packages {

// A version of Go is known by its minor number.
inline constexpr int kGoVersion = 26;

// 21 for "1.21", "1.21.4" or "1.21rc1". Nothing if it is no version.
std::optional<int> parse_version(std::string_view text);

// False for a name that is hidden, is not a Go file's, or ends in another system or architecture.
bool name_is_included(std::string_view file_name);

// The value of what follows `//go:build`, or nothing if that is malformed.
std::optional<bool> evaluate_constraint(std::string_view expression);

// The oldest Go that builds a file with this constraint. Nothing if it asks for no version.
std::optional<int> version_required(std::string_view expression);

}  // namespace minigo::packages
