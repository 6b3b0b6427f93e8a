// Which files of a folder belong to its package. minigo builds for linux/amd64 without cgo, as Go
// 1.26 would, and also sets the tag `minigo`.
#pragma once

#include <optional>
#include <string_view>

namespace minigo::packages {

// False for a name that is hidden, is not a Go file's, or ends in another system or architecture.
bool name_is_included(std::string_view file_name);

// The value of what follows `//go:build`, or nothing if that is malformed.
std::optional<bool> evaluate_constraint(std::string_view expression);

}  // namespace minigo::packages
