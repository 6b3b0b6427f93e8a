// The notices that must go with the parts of Go's library that minigo holds.
#pragma once

#include <string>

#include "stdlib/image/library.h"

namespace minigo::stdlib::image {

// The licence files in and above the packages' folders, and the comments in their files that state
// a copyright other than that of Go's authors. A text that occurs in several places is given once.
std::string collect_notices(const Library& library, const Path& go_source);

}  // namespace minigo::stdlib::image
