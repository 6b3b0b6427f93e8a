#include "base/binary/compression.h"

#include <zstd.h>

#include <new>

namespace minigo::base {
namespace {

// Higher levels would add seconds to the build, and save only a few percent.
constexpr int kLevel = 9;

// With room enough and sound input, only a lack of memory can make Zstandard fail.
size_t checked(size_t result) {
  if (ZSTD_isError(result) != 0) throw std::bad_alloc();
  return result;
}

}  // namespace

std::string compress(std::string_view bytes) {
  std::string output(ZSTD_compressBound(bytes.size()), '\0');
  output.resize(
      checked(ZSTD_compress(output.data(), output.size(), bytes.data(), bytes.size(), kLevel)));
  output.shrink_to_fit();
  return output;
}

std::string decompress(std::string_view compressed) {
  std::string output(ZSTD_getFrameContentSize(compressed.data(), compressed.size()), '\0');
  checked(ZSTD_decompress(output.data(), output.size(), compressed.data(), compressed.size()));
  return output;
}

}  // namespace minigo::base
