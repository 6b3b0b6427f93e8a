// Compression, by Zstandard.
#pragma once

#include <string>
#include <string_view>

namespace minigo::base {

// Both throw std::bad_alloc if memory runs out.
std::string compress(std::string_view bytes);
// Takes only what `compress` has returned.
std::string decompress(std::string_view compressed);

}  // namespace minigo::base
