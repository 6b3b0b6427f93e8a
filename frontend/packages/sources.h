// Finds and reads Go files. Whatever fails is reported in one line that names the cause.
#pragma once

#include <cstdint>
#include <filesystem>
#include <optional>
#include <string>
#include <string_view>
#include <vector>

#include "frontend/packages/build_constraints.h"
#include "frontend/syntax/ast.h"
#include "frontend/syntax/diagnostics.h"

namespace minigo::packages {

using Path = std::filesystem::path;
using Files = std::vector<syntax::File>;

// The path that stands for standard input.
inline constexpr std::string_view kStandardInput = "-";

std::optional<std::string> read_text(const Path& path, syntax::Diagnostics& diagnostics);

// Ordered by name.
std::vector<std::filesystem::directory_entry> list_folder(const Path& folder,
                                                          syntax::Diagnostics& diagnostics);

// Files that are named outright are read whatever their build constraints say.
std::optional<Files> read_files(const std::vector<std::string>& paths,
                                syntax::Diagnostics& diagnostics);

enum class TestFiles : uint8_t { Skip, Include, Only };

// The files that the go command would choose, ordered by name. There is at least one, unless only
// test files are asked for.
std::optional<Files> read_folder(const Path& folder, TestFiles tests, const BuildTags& tags,
                                 syntax::Diagnostics& diagnostics);

// Whether the go command would choose any. A file that cannot be read counts, to be reported later.
bool holds_package(const Path& folder, const BuildTags& tags);

// As messages should show it: from the working directory, if it lies below that.
Path shortened(const Path& absolute);

inline bool is_test_file(std::string_view name) { return name.ends_with("_test.go"); }

inline std::string_view package_name(const syntax::File& file) {
  return file.name_of(file.package_name());
}
// The literal that holds an import's path, and that path.
syntax::ExpressionId import_literal(const syntax::File& file, syntax::DeclarationId import);
std::string_view import_path(const syntax::File& file, syntax::DeclarationId import);
bool imports(const syntax::File& file, std::string_view path);

}  // namespace minigo::packages
