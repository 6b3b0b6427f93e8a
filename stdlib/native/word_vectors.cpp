// The inner loops of arithmetic on large numbers, from GMP. Its functions need at least one word.
#include <absl/container/fixed_array.h>
#include <gmp.h>

#include <algorithm>
#include <cstring>
#include <utility>

#include "vm/native/native.h"

namespace minigo::stdlib {
namespace {

using Word = mp_limb_t;
using Words = vm::Slice<Word>;

template <Word (*kOperation)(Word*, const Word*, const Word*, mp_size_t)>
Word combine(Words z, Words x, Words y) {
  return z.length == 0 ? 0 : kOperation(z.data, x.data, y.data, z.length);
}

template <Word (*kShift)(Word*, const Word*, mp_size_t, unsigned)>
Word shift(Words z, Words x, unsigned count) {
  if (z.length == 0) return 0;
  if (count != 0) return kShift(z.data, x.data, z.length, count);
  std::memmove(z.data, x.data, z.size() * sizeof(Word));
  return 0;
}

// z = x * factor + addend
Word multiply_and_add(Words z, Words x, Word factor, Word addend) {
  if (z.length == 0) return addend;
  const Word carry = mpn_mul_1(z.data, x.data, z.length, factor);
  return carry + mpn_add_1(z.data, z.data, z.length, addend);
}

// z = x + y * factor + addend. Nearly always z is x itself.
Word add_product(Words z, Words x, Words y, Word factor, Word addend) {
  if (z.length == 0) return addend;
  if (z.data != x.data) {
    const Word carry = multiply_and_add(z, y, factor, addend);
    return carry + mpn_add_n(z.data, z.data, x.data, z.length);
  }
  const Word carry = mpn_addmul_1(z.data, y.data, z.length, factor);
  return carry + mpn_add_1(z.data, z.data, z.length, addend);
}

// The product does not overlap its factors, and may be longer than they need.
void multiply_words(Words product, Words x, Words y) {
  if (x.length < y.length) std::swap(x, y);
  if (y.length == 0) {
    std::fill_n(product.data, x.length, 0);
  } else if (x.data == y.data && x.length == y.length) {
    mpn_sqr(product.data, x.data, x.length);
  } else {
    mpn_mul(product.data, x.data, x.length, y.data, y.length);
  }
}

// result = x * y / 2^(bits in the modulus's words), by Montgomery's method. It uses only those of
// GMP's functions whose time does not depend on the values. The result may be either factor.
void multiply_modulo(Words result, Words x, Words y, Words modulus, Word negated_inverse) {
  const mp_size_t size = modulus.length;
  const mp_size_t spare = std::max(mpn_sec_mul_itch(size, size), mpn_sec_sqr_itch(size));
  absl::FixedArray<Word, 128> room(static_cast<size_t>(2 * size + spare));
  Word* lower = room.data();
  Word* upper = lower + size;
  if (x.data == y.data) {
    mpn_sec_sqr(lower, x.data, size, upper + size);
  } else {
    mpn_sec_mul(lower, x.data, size, y.data, size, upper + size);
  }
  // Each step clears one word, which then keeps that step's carry.
  for (Word* word = lower; word != upper; ++word) {
    *word = mpn_addmul_1(word, modulus.data, size, *word * negated_inverse);
  }
  const Word overflow = mpn_add_n(upper, upper, lower, size);
  const Word borrow = mpn_sub_n(result.data, upper, modulus.data, size);
  mpn_cnd_add_n(borrow & ~overflow, result.data, result.data, modulus.data, size);
}

}  // namespace

void bind_big(vm::NativePackage& package) {
  package.bind<&combine<mpn_add_n>>("addVV");
  package.bind<&combine<mpn_sub_n>>("subVV");
  package.bind<&shift<mpn_lshift>>("lshVU");
  package.bind<&shift<mpn_rshift>>("rshVU");
  package.bind<&multiply_and_add>("mulAddVWW");
  package.bind<&add_product>("addMulVVWW");
  package.bind_bulk<&multiply_words>("basicMul");
}

// The time that these take does not depend on the values, as cryptography requires.
void bind_bigmod(vm::NativePackage& package) {
  package.bind("addMulVVW", [](Words sum, Words x, Word factor) -> Word {
    return sum.length == 0 ? 0 : mpn_addmul_1(sum.data, x.data, sum.length, factor);
  });
  package.bind<&multiply_modulo>("multiplyModulo");
}

}  // namespace minigo::stdlib
