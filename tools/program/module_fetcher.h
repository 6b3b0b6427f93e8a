// Downloads modules. The work is done by the Go package internal/minigo/modfetch, in another
// minigo.
#pragma once

#include <span>
#include <string_view>

#include "frontend/modules/module_cache.h"

namespace minigo::tools {

// The first argument of that other minigo.
inline constexpr std::string_view kFetchArgument = "--fetch-modules";

// Shows progress on standard error. Throws modules::Error unless all are then in the cache.
void fetch_modules(const modules::Path& cache, std::span<const modules::Download> downloads,
                   bool leaves_writable);

}  // namespace minigo::tools
