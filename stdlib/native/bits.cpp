#include <bit>
#include <limits>

#include "vm/native.h"

namespace minigo::stdlib {
namespace {

__extension__ using DoubleWord = unsigned __int128;

template <typename Word>
constexpr int kBits = std::numeric_limits<Word>::digits;

template <typename Word>
Word reverse_bytes(Word x) {
  return static_cast<Word>(__builtin_bswap64(x) >> (64 - kBits<Word>));
}

template <typename Word>
Word reverse_bits(Word x) {
  uint64_t bits = reverse_bytes(x);
  const auto swap_groups = [&bits](uint64_t lower, int width) {
    bits = (bits & lower) << width | (bits >> width & lower);
  };
  swap_groups(0x0F0F0F0F0F0F0F0F, 4);
  swap_groups(0x3333333333333333, 2);
  swap_groups(0x5555555555555555, 1);
  return static_cast<Word>(bits);
}

// Binds the functions whose names end in `width`. Not every width has them all.
template <typename Word>
void bind_width(vm::NativePackage& bits, const std::string& width) {
  using Pair = std::pair<Word, Word>;
  bits.bind("LeadingZeros" + width, [](Word x) { return std::countl_zero(x); });
  bits.bind("TrailingZeros" + width, [](Word x) { return std::countr_zero(x); });
  bits.bind("OnesCount" + width, [](Word x) { return std::popcount(x); });
  bits.bind("Len" + width, [](Word x) { return kBits<Word> - std::countl_zero(x); });
  bits.bind("RotateLeft" + width,
            [](Word x, int k) { return std::rotl(x, k & (kBits<Word> - 1)); });
  bits.bind<&reverse_bits<Word>>("Reverse" + width);
  bits.bind<&reverse_bytes<Word>>("ReverseBytes" + width);
  if constexpr (kBits<Word> >= 32) {
    bits.bind("Add" + width, [](Word x, Word y, Word carry) {
      const DoubleWord sum = DoubleWord{x} + y + carry;
      return Pair(sum, sum >> kBits<Word>);
    });
    bits.bind("Sub" + width, [](Word x, Word y, Word borrow) {
      const DoubleWord difference = DoubleWord{x} - y - borrow;
      return Pair(difference, difference >> kBits<Word> & 1);
    });
    bits.bind("Mul" + width, [](Word x, Word y) {
      const DoubleWord product = DoubleWord{x} * y;
      return Pair(product >> kBits<Word>, product);
    });
  }
}

}  // namespace

void bind_bits(vm::NativePackage& bits) {
  bind_width<uint8_t>(bits, "8");
  bind_width<uint16_t>(bits, "16");
  bind_width<uint32_t>(bits, "32");
  bind_width<uint64_t>(bits, "64");
  bind_width<uint64_t>(bits, "");
  bits.bind("divide", [](uint64_t high, uint64_t low, uint64_t divisor) {
    const DoubleWord dividend = DoubleWord{high} << 64 | low;
    return std::pair<uint64_t, uint64_t>(dividend / divisor, dividend % divisor);
  });
}

}  // namespace minigo::stdlib
