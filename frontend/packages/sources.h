// Finds and reads Go files. Whatever fails is reported in one line that names the cause.
#pragma once

#include <cstdint>
#include <filesystem>
#include <optional>
#include <string>
#include <string_view>
#include <vector>

#include "frontend/syntax/ast.h"
#include "frontend/syntax/diagnostics.h"

namespace minigo::packages {

using Path = std::filesystem::path;

// The path that stands for standard input.
inline constexpr std::string_view kStandardInput = "-";

std::optional<std::string> read_text(const Path& path, syntax::Diagnostics& diagnostics);

// Files that are named outright are read whatever their build constraints say.
std::optional<std::vector<syntax::File>> read_files(const std::vector<std::string>& paths,
                                                    syntax::Diagnostics& diagnostics);

enum class TestFiles : uint8_t { Skip, Include };

// The files that the build constraints include, ordered by name. There is at least one.
std::optional<std::vector<syntax::File>> read_folder(const Path& folder, TestFiles tests,
                                                     syntax::Diagnostics& diagnostics);

// For "dir/...", that folder and those below it that hold Go files of the same module, in order.
// Any other pattern stands for itself.
std::vector<std::string> expand_pattern(const std::string& pattern);

inline bool is_test_file(std::string_view name) { return name.ends_with("_test.go"); }

}  // namespace minigo::packages
