// Which files of a folder belong to its package. minigo builds for linux/amd64 without cgo, as Go
// 1.26 would. It also sets the tag `minigo`.
#pragma once

#include <optional>
#include <set>
#include <string>
#include <string_view>

namespace minigo::packages {

class BuildTags {
 public:
  BuildTags();

  void add(std::string_view tag) { tags_.emplace(tag); }
  void remove(const std::string& tag) { tags_.erase(tag); }
  bool has(std::string_view tag) const;
  // These tags, and those that ask for Go in place of assembly.
  BuildTags avoiding_assembly() const;

 private:
  std::set<std::string, std::less<>> tags_;
};

// False for a name that is hidden, lacks the extension, or ends in another system or architecture.
bool name_is_included(std::string_view file_name, const BuildTags& tags = {},
                      std::string_view extension = ".go");

// The value of what follows `//go:build`, or nothing if that is malformed.
std::optional<bool> evaluate_constraint(std::string_view expression, const BuildTags& tags = {});

// Whether a file's `//go:build` line holds, or if it has none its `// +build` lines. Nothing if the
// former is malformed.
std::optional<bool> text_is_included(std::string_view source, const BuildTags& tags = {});

// The oldest Go that could build a file with this constraint. Nothing if it asks for no version.
std::optional<int> version_required(std::string_view expression);

}  // namespace minigo::packages
