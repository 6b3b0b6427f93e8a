// The inner loops of arithmetic on large numbers, from GMP. Its functions need at least one word.
#include <gmp.h>

#include <cstring>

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

}  // namespace

void bind_big(vm::NativePackage& package) {
  package.bind<&combine<mpn_add_n>>("addVV");
  package.bind<&combine<mpn_sub_n>>("subVV");
  package.bind<&shift<mpn_lshift>>("lshVU");
  package.bind<&shift<mpn_rshift>>("rshVU");
  package.bind<&multiply_and_add>("mulAddVWW");
  package.bind<&add_product>("addMulVVWW");
}

// The time that this takes does not depend on the values, as cryptography requires.
void bind_bigmod(vm::NativePackage& package) {
  package.bind("addMulVVW", [](Words sum, Words x, Word factor) -> Word {
    return sum.length == 0 ? 0 : mpn_addmul_1(sum.data, x.data, sum.length, factor);
  });
}

}  // namespace minigo::stdlib
