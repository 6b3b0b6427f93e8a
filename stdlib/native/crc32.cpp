// CRC-32 by carry-less multiplication, for any polynomial. Debian's static libraries have only
// tables, which take six times as long.
//
// A checksum is the remainder of message·x³² divided by the polynomial. Throughout, the lowest bit
// of a number stands for its highest power of x.
#include <cstdint>
#include <cstring>

#include "stdlib/native/vector_instructions.h"
#include "vm/native/native.h"

namespace minigo::stdlib {
namespace {

// `kPolynomial` leaves out the term x³².
template <uint32_t kPolynomial>
class Crc32 {
 public:
  MINIGO_USES_CRYPTO_INSTRUCTIONS static uint32_t update(vm::NativeCall& call, uint32_t checksum,
                                                         vm::Bytes text) {
    call.reads(text.data, text.size());
    uint32_t remainder = ~checksum;
    const size_t in_blocks = text.size() - text.size() % kBlockSize;
    if (in_blocks != 0) remainder = add_blocks(remainder, text.data, in_blocks);
    const uint8_t* next = text.data + in_blocks;
    if (uint64_t word = 0; text.size() - in_blocks >= sizeof word) {
      std::memcpy(&word, next, sizeof word);
      remainder = remainder_of(word ^ remainder);
      next += sizeof word;
    }
    if (next == text.end()) return ~remainder;
    uint64_t word = remainder;
    int bits = 0;
    for (; next != text.end(); bits += 8) word ^= uint64_t{*next++} << bits;
    return ~(remainder_of(word << (64 - bits)) ^ static_cast<uint32_t>(word >> bits));
  }

 private:
  static constexpr size_t kBlockSize = sizeof(__m128i);

  struct Division {
    uint64_t quotient;  // Its 64 lowest terms.
    uint32_t remainder;
  };

  static constexpr Division divide_power_of_x(size_t exponent) {
    Division result = {0, 1U << 31};
    for (size_t i = 0; i < exponent; ++i) {
      const uint32_t overflow = result.remainder & 1;
      result = {result.quotient >> 1 | uint64_t{overflow} << 63,
                result.remainder >> 1 ^ overflow * kPolynomial};
    }
    return result;
  }

  // Barrett's reduction of word·x³². In this order of bits a product comes out one place too low.
  MINIGO_USES_CRYPTO_INSTRUCTIONS static uint32_t remainder_of(uint64_t word) {
    constexpr auto kReciprocal = static_cast<int64_t>(divide_power_of_x(96).quotient);
    const __m128i factors = _mm_set_epi64x(int64_t{kPolynomial} << 1, kReciprocal);
    const __m128i dividend = _mm_cvtsi64_si128(static_cast<int64_t>(word));
    const __m128i quotient =
        dividend ^ _mm_slli_epi64(_mm_clmulepi64_si128(dividend, factors, 0x00), 1);
    return static_cast<uint32_t>(_mm_clmulepi64_si128(quotient, factors, 0x10)[1]);
  }

  // A block that counts for as much as `block` does, if it stands `kDistance` blocks later.
  template <size_t kDistance>
  MINIGO_USES_CRYPTO_INSTRUCTIONS static __m128i fold(__m128i block) {
    constexpr size_t kBits = kDistance * kBlockSize * 8;
    constexpr auto kForFirstHalf = static_cast<int>(divide_power_of_x(kBits + 63).remainder);
    constexpr auto kForSecondHalf = static_cast<int>(divide_power_of_x(kBits - 1).remainder);
    const __m128i factors = _mm_set_epi32(kForSecondHalf, 0, kForFirstHalf, 0);
    return _mm_clmulepi64_si128(block, factors, 0x00) ^ _mm_clmulepi64_si128(block, factors, 0x11);
  }

  MINIGO_USES_CRYPTO_INSTRUCTIONS static uint32_t add_blocks(uint32_t remainder,
                                                             const uint8_t* next, size_t size) {
    const uint8_t* end = next + size;
    __m128i sum = load_vector(next) ^ _mm_cvtsi32_si128(static_cast<int>(remainder));
    // Four sums keep the multiplier busy.
    if (constexpr ptrdiff_t kStride = 4 * kBlockSize; end - next >= kStride) {
      __m128i second = load_vector(next + kBlockSize);
      __m128i third = load_vector(next + 2 * kBlockSize);
      __m128i fourth = load_vector(next + 3 * kBlockSize);
      for (next += kStride; end - next >= kStride; next += kStride) {
        sum = fold<4>(sum) ^ load_vector(next);
        second = fold<4>(second) ^ load_vector(next + kBlockSize);
        third = fold<4>(third) ^ load_vector(next + 2 * kBlockSize);
        fourth = fold<4>(fourth) ^ load_vector(next + 3 * kBlockSize);
      }
      sum = fold<3>(sum) ^ fold<2>(second) ^ fold<1>(third) ^ fourth;
    } else {
      next += kBlockSize;
    }
    for (; next != end; next += kBlockSize) sum = fold<1>(sum) ^ load_vector(next);
    return remainder_of(remainder_of(static_cast<uint64_t>(sum[0])) ^
                        static_cast<uint64_t>(sum[1]));
  }
};

}  // namespace

void bind_crc32(vm::NativePackage& package) {
  package.bind<&has_crypto_instructions>("archAvailableIEEE");
  package.bind<&has_crypto_instructions>("archAvailableCastagnoli");
  package.bind_bulk<&Crc32<0xedb88320>::update>("archUpdateIEEE");
  package.bind_bulk<&Crc32<0x82f63b78>::update>("archUpdateCastagnoli");
}

}  // namespace minigo::stdlib
