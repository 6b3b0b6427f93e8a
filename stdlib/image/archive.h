// Writes the library in the form that the executable holds it: see stdlib/image/embedded.h.
#pragma once

#include "stdlib/image/library.h"
#include "stdlib/image/outline.h"

namespace minigo::stdlib::image {

// `archive` gets the packed files, end to end. `index` gets the C++ that includes the archive and
// defines the tables. False if either cannot be written.
bool write_library(const Library& library, const std::map<std::string, Outline>& outlines,
                   const Path& archive, const Path& index);

}  // namespace minigo::stdlib::image
