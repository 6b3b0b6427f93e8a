// Lays our declarations over one of Go's packages. docs/library.md describes the directives.
//
// What is replaced is blanked out of Go's source, which is then parsed again. So every other line
// keeps its number, and nothing after this step knows that there is an overlay.
#pragma once

#include <set>
#include <string>

#include "stdlib/image/library.h"

namespace minigo::stdlib::image {

// The names of Go's files that the overlay wants, whatever their build constraints say.
std::set<std::string> chosen_files(const Files& overlay);

// Reports each name or file that the overlay expects of `original` and does not find there.
Files apply_overlay(Files original, const Files& overlay, syntax::Diagnostics& diagnostics);

}  // namespace minigo::stdlib::image
