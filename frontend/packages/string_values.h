// -ldflags "-X importpath.name=value", which gives a string variable its first value.
#pragma once

#include <string>
#include <string_view>
#include <vector>

#include "frontend/packages/sources.h"

namespace minigo::packages {

// `path` is "main" for a command. As in Go, a setting that names no variable is passed over, and so
// is a variable whose own initialiser is a call.
void set_string_values(Files& files, std::string_view path,
                       const std::vector<std::string>& settings, syntax::Diagnostics& diagnostics);

}  // namespace minigo::packages
