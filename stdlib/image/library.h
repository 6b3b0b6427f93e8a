// The standard library as the build sees it: each package's parsed files, by import path.
#pragma once

#include <filesystem>
#include <map>
#include <string>
#include <vector>

#include "frontend/syntax/ast.h"
#include "frontend/syntax/diagnostics.h"

namespace minigo::stdlib::image {

using Path = std::filesystem::path;
using Files = std::vector<syntax::File>;
using Library = std::map<std::string, Files, std::less<>>;

// Reads every public package in Go's src folder, every package of the overlay, and all that they
// import, and applies the overlay.
Library read_library(const Path& go_source, const Path& overlay, syntax::Diagnostics& diagnostics);

// Empty if it cannot be read.
std::string read_file(const Path& path);

// Where the package that the library imports as `path` lies: other people's code is in vendor.
std::string resolve_import(std::string_view path);

// The resolved paths that the files import, other than "unsafe", in order and without repeats.
std::vector<std::string> imports_of(const Files& files);

}  // namespace minigo::stdlib::image
