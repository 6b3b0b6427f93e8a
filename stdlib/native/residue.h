// Arithmetic modulo a 256-bit prime, in Montgomery's form: x is held as x·2²⁵⁶, fully reduced.
//
// The values are secret, so nothing branches on them. The carries and the choices are in assembly,
// where the compiler can neither turn them into branches nor lose the carry flag between words.
#pragma once

#include <cstddef>
#include <cstdint>

namespace minigo::stdlib {

// `Prime` has kWords, lowest first, and kNegatedInverse, which is -1/prime modulo 2⁶⁴.
template <typename Prime>
struct Residue {
  [[gnu::always_inline]] friend Residue operator+(Residue a, const Residue& b) {
    const uint64_t overflow = a.add(b);
    return a.reduced(overflow);
  }

  [[gnu::always_inline]] friend Residue operator-(Residue a, const Residue& b) {
    const uint64_t borrow = a.subtract(b);
    a.add({Prime::kWords[0] & borrow, Prime::kWords[1] & borrow, Prime::kWords[2] & borrow,
           Prime::kWords[3] & borrow});
    return a;
  }

  // Sums a·b + multiple·prime column by column, choosing the multiple so that the lower half is 0.
  [[gnu::noinline]] friend Residue operator*(const Residue& a, const Residue& b) {
    Column column;
    uint64_t multiple[4];
    Residue upper;
#pragma GCC unroll 8
    for (size_t place = 0; place < 8; ++place) {
#pragma GCC unroll 4
      for (size_t i = 0; i < 4; ++i) {
        if (i > place || place - i >= 4) continue;
        column.add_product(a.words[i], b.words[place - i]);
        if (i < place && Prime::kWords[place - i] != 0) {
          column.add_product(multiple[i], Prime::kWords[place - i]);
        }
      }
      if (place < 4) {
        multiple[place] = column.low * Prime::kNegatedInverse;
        column.add_product(multiple[place], Prime::kWords[0]);
      } else {
        upper.words[place - 4] = column.low;
      }
      column = {column.middle, column.high, 0};
    }
    return upper.reduced(column.low);
  }

  // Becomes `other` unless `condition` is zero.
  [[gnu::always_inline]] void assign_if(uint64_t condition, const Residue& other) {
    asm("test %4, %4; cmovnz %5, %0; cmovnz %6, %1; cmovnz %7, %2; cmovnz %8, %3"
        : "+&r"(words[0]), "+&r"(words[1]), "+&r"(words[2]), "+&r"(words[3])
        : "r"(condition), "rm"(other.words[0]), "rm"(other.words[1]), "rm"(other.words[2]),
          "rm"(other.words[3])
        : "cc");
  }

  uint64_t words[4];

 private:
  struct Column {
    [[gnu::always_inline]] void add_product(uint64_t a, uint64_t b) {
      const __uint128_t product = static_cast<__uint128_t>(a) * b;
      asm("add %3, %0; adc %4, %1; adc $0, %2"
          : "+&r"(low), "+r"(middle), "+r"(high)
          : "r"(static_cast<uint64_t>(product)), "r"(static_cast<uint64_t>(product >> 64))
          : "cc");
    }

    uint64_t low = 0, middle = 0, high = 0;
  };

  // These two wrap around, and then give a word of ones.

  [[gnu::always_inline]] uint64_t add(const Residue& other) {
    uint64_t carry = 0;
    asm("add %5, %0; adc %6, %1; adc %7, %2; adc %8, %3; sbb %4, %4"
        : "+&r"(words[0]), "+&r"(words[1]), "+&r"(words[2]), "+&r"(words[3]), "=r"(carry)
        : "rm"(other.words[0]), "rm"(other.words[1]), "rm"(other.words[2]), "rm"(other.words[3])
        : "cc");
    return carry;
  }

  [[gnu::always_inline]] uint64_t subtract(const Residue& other) {
    uint64_t borrow = 0;
    asm("sub %5, %0; sbb %6, %1; sbb %7, %2; sbb %8, %3; sbb %4, %4"
        : "+&r"(words[0]), "+&r"(words[1]), "+&r"(words[2]), "+&r"(words[3]), "=r"(borrow)
        : "rm"(other.words[0]), "rm"(other.words[1]), "rm"(other.words[2]), "rm"(other.words[3])
        : "cc");
    return borrow;
  }

  // For a value below twice the prime. The lowest bit of `overflow` is its 257th.
  [[gnu::always_inline]] Residue reduced(uint64_t overflow) const {
    Residue result = *this;
    const uint64_t borrow =
        result.subtract({Prime::kWords[0], Prime::kWords[1], Prime::kWords[2], Prime::kWords[3]});
    result.assign_if(borrow & ~overflow & 1, *this);
    return result;
  }
};

}  // namespace minigo::stdlib
