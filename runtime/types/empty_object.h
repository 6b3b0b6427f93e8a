// The address that all objects of size zero share, on the heap or not, as they do in Go.
#pragma once

#include <cstddef>

#include "runtime/types/values.h"

namespace minigo::runtime {

alignas(kWordSize) inline constexpr std::byte kEmptyObject[kWordSize] = {};

}  // namespace minigo::runtime
