// GHASH, which authenticates GCM's messages, by carry-less multiplication.
#pragma once

#include <cstdint>

#include "stdlib/native/vector_instructions.h"
#include "vm/native/native.h"

namespace minigo::stdlib {

// The key's first eight powers, with which eight blocks need only one reduction.
struct GaloisKey {
  static constexpr size_t kPowers = 8;
  uint8_t powers[kPowers][sizeof(__m128i)];
};

MINIGO_USES_CRYPTO_INSTRUCTIONS GaloisKey expand_galois_key(__m128i key);

// Hashes two texts, each padded to whole blocks, and then their lengths.
MINIGO_USES_CRYPTO_INSTRUCTIONS __m128i galois_hash(const GaloisKey& key, vm::Bytes first,
                                                    vm::Bytes second);

MINIGO_USES_CRYPTO_INSTRUCTIONS inline __m128i reverse_bytes(__m128i block) {
  return _mm_shuffle_epi8(block, _mm_set_epi64x(0x0001020304050607, 0x08090a0b0c0d0e0f));
}

}  // namespace minigo::stdlib
