// The notices of the software that minigo holds or loads. The build gathers them from the installed
// packages: see write_notices.cmake.
#pragma once

#include <string_view>

namespace minigo::cli {

extern const std::string_view kNotices;

}  // namespace minigo::cli
