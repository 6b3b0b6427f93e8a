#include "runtime/types/hashing.h"

#include <atomic>

#define XXH_INLINE_ALL
#include <xxhash.h>

namespace minigo::runtime {
namespace {

std::atomic<uint64_t> nans_hashed = 0;

}  // namespace

uint64_t next_nan_number() { return nans_hashed.fetch_add(1, std::memory_order_relaxed); }

void restart_nan_numbers() { nans_hashed = 0; }

uint64_t hash_bytes(const void* data, size_t size, uint64_t seed) {
  // Data is null in an empty string, and in one that a racing write has torn.
  return data == nullptr ? XXH3_64bits_withSeed("", 0, seed)
                         : XXH3_64bits_withSeed(data, size, seed);
}

}  // namespace minigo::runtime
