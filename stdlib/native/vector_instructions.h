// The instructions for AES and for carry-less multiplication, which the oldest x86-64 processors
// lack. A function that uses them is marked, and is reached only if the processor has them.
#pragma once

#include <immintrin.h>
#include <sys/platform/x86.h>

#define MINIGO_USES_CRYPTO_INSTRUCTIONS [[gnu::target("aes,pclmul,ssse3")]]

namespace minigo::stdlib {

// The C library has asked the processor already. Asking again is slow in a virtual machine.
inline bool has_crypto_instructions() {
  static const bool kHasThem =
      CPU_FEATURE_ACTIVE(AES) && CPU_FEATURE_ACTIVE(PCLMULQDQ) && CPU_FEATURE_ACTIVE(SSSE3);
  return kHasThem;
}

inline __m128i load_vector(const void* address) {
  return _mm_loadu_si128(static_cast<const __m128i*>(address));
}

inline void store_vector(void* address, __m128i value) {
  _mm_storeu_si128(static_cast<__m128i*>(address), value);
}

}  // namespace minigo::stdlib
