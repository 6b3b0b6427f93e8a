#include "runtime/types/hashing.h"

#define XXH_INLINE_ALL
#include <xxhash.h>

namespace minigo::runtime {

uint64_t hash_bytes(const void* data, size_t size, uint64_t seed) {
  // Data is null in an empty string, and in one that a racing write has torn.
  return data == nullptr ? XXH3_64bits_withSeed("", 0, seed)
                         : XXH3_64bits_withSeed(data, size, seed);
}

}  // namespace minigo::runtime
