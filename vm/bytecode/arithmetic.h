// What each operation on words computes, said once. The IR's operations, the opcodes, their
// handlers and the folding of constants all come from these lists, so they cannot disagree.
//
// A word holds an integer that is extended to 64 bits, the bits of a float64, or the bits of a
// float32 with zeros above them.
#pragma once

#include <bit>
#include <cmath>
#include <cstdint>
#include <limits>

namespace minigo::bytecode {

// clang-format off

// Name, the type of the result, and its value for the words x and y. Sums and products wrap. A
// divisor is never zero, and a shift uses the low six bits of its count: the compiler deals with
// the rest of Go's rules.
#define MINIGO_BINARY_OPERATIONS(X)                                                            \
  X(Add, Integer, x + y)                                                                       \
  X(Subtract, Integer, x - y)                                                                  \
  X(Multiply, Integer, x * y)                                                                  \
  X(MultiplyHigh, Integer, __int128_t{as_signed(x)} * as_signed(y) >> 64)                      \
  X(MultiplyHighUnsigned, Integer, __uint128_t{x} * y >> 64)                                   \
  X(Divide, Integer, as_signed(y) == -1 ? as_signed(-x) : as_signed(x) / as_signed(y))         \
  X(DivideUnsigned, Integer, x / y)                                                            \
  X(Remainder, Integer, as_signed(y) == -1 ? 0 : as_signed(x) % as_signed(y))                  \
  X(RemainderUnsigned, Integer, x % y)                                                         \
  X(And, Integer, x & y)                                                                       \
  X(AndNot, Integer, x & ~y)                                                                   \
  X(Or, Integer, x | y)                                                                        \
  X(Xor, Integer, x ^ y)                                                                       \
  X(ShiftLeft, Integer, x << (y & 63))                                                         \
  X(ShiftRight, Integer, as_signed(x) >> (y & 63))                                             \
  X(ShiftRightUnsigned, Integer, x >> (y & 63))                                                \
  X(RotateLeft, Integer, std::rotl(x, static_cast<int>(y & 63)))                               \
  X(RotateLeft32, Integer, std::rotl(static_cast<uint32_t>(x), static_cast<int>(y & 31)))      \
  X(AddFloat, Float64, bits_of(as_double(x) + as_double(y)))                                   \
  X(SubtractFloat, Float64, bits_of(as_double(x) - as_double(y)))                              \
  X(MultiplyFloat, Float64, bits_of(as_double(x) * as_double(y)))                              \
  X(DivideFloat, Float64, bits_of(as_double(x) / as_double(y)))                                \
  X(AddFloat32, Float32, bits_of(as_float(x) + as_float(y)))                                   \
  X(SubtractFloat32, Float32, bits_of(as_float(x) - as_float(y)))                              \
  X(MultiplyFloat32, Float32, bits_of(as_float(x) * as_float(y)))                              \
  X(DivideFloat32, Float32, bits_of(as_float(x) / as_float(y)))

#define MINIGO_UNARY_OPERATIONS(X)                                       \
  X(ExtendInt8, Integer, static_cast<int8_t>(x))                         \
  X(ExtendUint8, Integer, static_cast<uint8_t>(x))                       \
  X(ExtendInt16, Integer, static_cast<int16_t>(x))                       \
  X(ExtendUint16, Integer, static_cast<uint16_t>(x))                     \
  X(ExtendInt32, Integer, static_cast<int32_t>(x))                       \
  X(ExtendUint32, Integer, static_cast<uint32_t>(x))                     \
  X(Negate, Integer, -x)                                                 \
  X(CountOnes, Integer, std::popcount(x))                                \
  X(CountTrailingZeros, Integer, std::countr_zero(x))                    \
  X(BitLength, Integer, std::bit_width(x))                               \
  X(ReverseBytes, Integer, __builtin_bswap64(x))                         \
  X(NegateFloat, Float64, x ^ uint64_t{1} << 63)                         \
  X(NegateFloat32, Float32, x ^ uint64_t{1} << 31)                       \
  X(AbsoluteFloat, Float64, x << 1 >> 1)                                 \
  X(SquareRoot, Float64, bits_of(std::sqrt(as_double(x))))               \
  X(RoundToEven, Float64, bits_of(std::nearbyint(as_double(x))))         \
  X(RoundDown, Float64, bits_of(std::floor(as_double(x))))               \
  X(RoundUp, Float64, bits_of(std::ceil(as_double(x))))                  \
  X(RoundTowardZero, Float64, bits_of(std::trunc(as_double(x))))         \
  X(IntToFloat, Float64, bits_of(static_cast<double>(as_signed(x))))     \
  X(IntToFloat32, Float32, bits_of(static_cast<float>(as_signed(x))))    \
  X(FloatToInt, Integer, truncate<int64_t>(as_double(x)))                \
  X(FloatToInt32, Integer, truncate<int32_t>(as_double(x)))              \
  X(WidenFloat, Float64, bits_of(static_cast<double>(as_float(x))))      \
  X(NarrowFloat, Float32, bits_of(static_cast<float>(as_double(x))))

// Each condition stands beside its opposite. Below and Above compare without sign. With a NaN,
// failing x < y does not mean x >= y, so floats have opposites of their own.
#define MINIGO_CONDITIONS(X)                                 \
  X(Equal, x == y)                                           \
  X(NotEqual, x != y)                                        \
  X(Less, as_signed(x) < as_signed(y))                       \
  X(GreaterEqual, as_signed(x) >= as_signed(y))              \
  X(Greater, as_signed(x) > as_signed(y))                    \
  X(LessEqual, as_signed(x) <= as_signed(y))                 \
  X(Below, x < y)                                            \
  X(AboveEqual, x >= y)                                      \
  X(Above, x > y)                                            \
  X(BelowEqual, x <= y)                                      \
  X(FloatEqual, as_double(x) == as_double(y))                \
  X(FloatNotEqual, as_double(x) != as_double(y))             \
  X(FloatLess, as_double(x) < as_double(y))                  \
  X(FloatNotLess, !(as_double(x) < as_double(y)))            \
  X(FloatLessEqual, as_double(x) <= as_double(y))            \
  X(FloatNotLessEqual, !(as_double(x) <= as_double(y)))

// How much memory an access touches, and how a load extends it. In the order of the Extends above.
#define MINIGO_WIDTHS(X) \
  X(Int8, int8_t) X(Uint8, uint8_t) X(Int16, int16_t) X(Uint16, uint16_t) \
  X(Int32, int32_t) X(Uint32, uint32_t) X(Word, uint64_t)

// clang-format on

#define MINIGO_AS_ENUMERATOR(name, ...) name,
enum class Condition : uint8_t { MINIGO_CONDITIONS(MINIGO_AS_ENUMERATOR) };
enum class Width : uint8_t { MINIGO_WIDTHS(MINIGO_AS_ENUMERATOR) };

enum class AtomicOperation : uint8_t { Load, Store, Swap, Add, And, Or, CompareAndSwap };

constexpr Condition opposite(Condition condition) {
  return static_cast<Condition>(static_cast<int>(condition) ^ 1);
}
constexpr bool compares_floats(Condition condition) { return condition >= Condition::FloatEqual; }

constexpr int bytes_in(Width width) { return 1 << static_cast<int>(width) / 2; }
constexpr bool extends_sign(Width width) {
  return width != Width::Word && static_cast<int>(width) % 2 == 0;
}

constexpr int64_t as_signed(uint64_t word) { return static_cast<int64_t>(word); }
constexpr double as_double(uint64_t word) { return std::bit_cast<double>(word); }
constexpr float as_float(uint64_t word) {
  return std::bit_cast<float>(static_cast<uint32_t>(word));
}
constexpr uint64_t bits_of(double number) { return std::bit_cast<uint64_t>(number); }
constexpr uint64_t bits_of(float number) { return std::bit_cast<uint32_t>(number); }

// NaN and values out of range give the smallest integer, as they do in Go on amd64.
template <typename Integer>
Integer truncate(double value) {
  constexpr Integer kSmallest = std::numeric_limits<Integer>::min();
  const bool fits = std::fabs(value) < -static_cast<double>(kSmallest);
  return fits ? static_cast<Integer>(value) : kSmallest;
}

namespace compute {
#define MINIGO_AS_BINARY_FUNCTION(name, type, value) \
  inline uint64_t name(uint64_t x, uint64_t y) { return static_cast<uint64_t>(value); }
#define MINIGO_AS_UNARY_FUNCTION(name, type, value) \
  inline uint64_t name(uint64_t x) { return static_cast<uint64_t>(value); }
MINIGO_BINARY_OPERATIONS(MINIGO_AS_BINARY_FUNCTION)
MINIGO_UNARY_OPERATIONS(MINIGO_AS_UNARY_FUNCTION)
#undef MINIGO_AS_BINARY_FUNCTION
#undef MINIGO_AS_UNARY_FUNCTION
}  // namespace compute

[[gnu::always_inline]] inline bool holds(Condition condition, uint64_t x, uint64_t y) {
#define MINIGO_AS_CASE(name, test) \
  case Condition::name:            \
    return test;
  switch (condition) { MINIGO_CONDITIONS(MINIGO_AS_CASE) }
#undef MINIGO_AS_CASE
  __builtin_unreachable();
}

}  // namespace minigo::bytecode
