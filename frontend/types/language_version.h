// Finds what a checked file uses of the language that its version of Go does not have yet.
#pragma once

#include <string_view>

#include "frontend/syntax/diagnostics.h"
#include "frontend/types/info.h"

namespace minigo::types {

// `version` is the minor number, and `cause` tells the user where it comes from.
void report_newer_features(const FileInfo& info, int version, std::string_view cause,
                           syntax::Diagnostics& diagnostics);

}  // namespace minigo::types
