// GHASH numbers its bits against the processor's order. So this computes POLYVAL (RFC 8452), which
// gives the same result if every block is reversed and the key is first multiplied by x.
#include "stdlib/native/galois_hash.h"

#include <algorithm>

namespace minigo::stdlib {
namespace {

constexpr size_t kGaloisBlockSize = sizeof(__m128i);

// The field's polynomial is x¹²⁸ + x¹²⁷ + x¹²⁶ + x¹²¹ + 1. This leaves out the first term.
__m128i galois_polynomial() { return _mm_set_epi64x(static_cast<int64_t>(0xc2ULL << 56), 1); }

// A sum of 256-bit products: low + middle·x⁶⁴ + high·x¹²⁸.
struct GaloisSum {
  MINIGO_USES_CRYPTO_INSTRUCTIONS [[gnu::always_inline]] void add_product(__m128i a, __m128i b) {
    low ^= _mm_clmulepi64_si128(a, b, 0x00);
    middle ^= _mm_clmulepi64_si128(a, b, 0x01) ^ _mm_clmulepi64_si128(a, b, 0x10);
    high ^= _mm_clmulepi64_si128(a, b, 0x11);
  }

  // Montgomery's reduction, which divides by x¹²⁸.
  MINIGO_USES_CRYPTO_INSTRUCTIONS [[gnu::always_inline]] __m128i reduced() const {
    return high ^ drop_word(middle ^ drop_word(low));
  }

  // Divides by x⁶⁴, having added the multiple of the polynomial that makes the division exact.
  MINIGO_USES_CRYPTO_INSTRUCTIONS [[gnu::always_inline]] static __m128i drop_word(__m128i value) {
    const __m128i swapped = _mm_shuffle_epi32(value, _MM_SHUFFLE(1, 0, 3, 2));
    return swapped ^ _mm_clmulepi64_si128(value, galois_polynomial(), 0x10);
  }

  __m128i low = {}, middle = {}, high = {};
};

// Takes from one to eight blocks. The first comes last, since it alone waits for `state`.
MINIGO_USES_CRYPTO_INSTRUCTIONS [[gnu::always_inline]] inline __m128i absorb_blocks(
    const GaloisKey& key, __m128i state, const uint8_t* blocks, size_t count) {
  GaloisSum sum;
  for (size_t i = 1; i < count; ++i) {
    sum.add_product(reverse_bytes(load_vector(blocks + i * kGaloisBlockSize)),
                    load_vector(key.powers[count - 1 - i]));
  }
  sum.add_product(state ^ reverse_bytes(load_vector(blocks)), load_vector(key.powers[count - 1]));
  return sum.reduced();
}

MINIGO_USES_CRYPTO_INSTRUCTIONS __m128i absorb_text(const GaloisKey& key, __m128i state,
                                                    vm::Bytes text) {
  constexpr size_t kBatchSize = GaloisKey::kPowers * kGaloisBlockSize;
  size_t done = 0;
  for (; text.size() - done >= kBatchSize; done += kBatchSize) {
    state = absorb_blocks(key, state, text.data + done, GaloisKey::kPowers);
  }
  const size_t rest = text.size() - done;
  if (rest == 0) return state;
  const size_t count = (rest + kGaloisBlockSize - 1) / kGaloisBlockSize;
  uint8_t padded[kBatchSize];
  store_vector(padded + (count - 1) * kGaloisBlockSize, _mm_setzero_si128());
  std::copy(text.begin() + done, text.end(), padded);
  return absorb_blocks(key, state, padded, count);
}

// The key is secret, so its top bit becomes a mask and not a branch.
__m128i times_x(__m128i value) {
  const __m128i shifted = _mm_slli_epi64(value, 1) | _mm_slli_si128(_mm_srli_epi64(value, 63), 8);
  const __m128i overflow = _mm_shuffle_epi32(_mm_srai_epi32(value, 31), _MM_SHUFFLE(3, 3, 3, 3));
  return shifted ^ (overflow & galois_polynomial());
}

}  // namespace

MINIGO_USES_CRYPTO_INSTRUCTIONS GaloisKey expand_galois_key(__m128i key) {
  GaloisKey expanded;
  const __m128i first = times_x(reverse_bytes(key));
  store_vector(expanded.powers[0], first);
  for (size_t i = 1; i < GaloisKey::kPowers; ++i) {
    GaloisSum power;
    power.add_product(first, load_vector(expanded.powers[i - 1]));
    store_vector(expanded.powers[i], power.reduced());
  }
  return expanded;
}

MINIGO_USES_CRYPTO_INSTRUCTIONS __m128i galois_hash(const GaloisKey& key, vm::Bytes first,
                                                    vm::Bytes second) {
  const __m128i state = absorb_text(key, absorb_text(key, _mm_setzero_si128(), first), second);
  const __m128i lengths_in_bits = _mm_set_epi64x(first.length * 8, second.length * 8);
  GaloisSum sum;
  sum.add_product(state ^ lengths_in_bits, load_vector(key.powers[0]));
  return reverse_bytes(sum.reduced());
}

}  // namespace minigo::stdlib
