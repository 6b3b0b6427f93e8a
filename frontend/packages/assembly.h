// Reads a package that may have assembly files, which minigo cannot run.
//
// Most such packages heed the tag purego. For the rest there are two ways on. A function that only
// jumps to another, or whose like the library has, becomes another name for that one. Failing that,
// the package is read as it would be for an architecture that it has no assembly for.
#pragma once

#include <optional>
#include <string_view>

#include "frontend/packages/sources.h"

namespace minigo::packages {

// As read_folder. Reports each function that there is only assembly for.
std::optional<Files> read_folder_without_assembly(const Path& folder, std::string_view import_path,
                                                  TestFiles tests, const BuildTags& tags,
                                                  syntax::Diagnostics& diagnostics);

}  // namespace minigo::packages
