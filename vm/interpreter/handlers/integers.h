// Integer arithmetic. It is done unsigned wherever it can wrap, which C++ defines only then.
#pragma once

#include <algorithm>
#include <bit>

#include "vm/interpreter/cpu.h"

namespace minigo::vm::handlers {

MINIGO_INLINE uint64_t immediate(int32_t operand) {
  return static_cast<uint64_t>(int64_t{operand});
}

MINIGO_INLINE void Add(Cpu& cpu) { cpu.set_a(cpu.b() + cpu.c()); }
MINIGO_INLINE void AddImmediate(Cpu& cpu) { cpu.set_a(cpu.b() + immediate(cpu.pc->c)); }
MINIGO_INLINE void Subtract(Cpu& cpu) { cpu.set_a(cpu.b() - cpu.c()); }
MINIGO_INLINE void Multiply(Cpu& cpu) { cpu.set_a(cpu.b() * cpu.c()); }
MINIGO_INLINE void MultiplyImmediate(Cpu& cpu) { cpu.set_a(cpu.b() * immediate(cpu.pc->c)); }
MINIGO_INLINE void MultiplyAdd(Cpu& cpu) { cpu.set_a(cpu.b() * cpu.c() + cpu.d()); }
MINIGO_INLINE void MultiplyAddImmediate(Cpu& cpu) {
  cpu.set_a(cpu.b() * immediate(cpu.pc->c) + immediate(cpu.pc->d));
}
MINIGO_INLINE void Negate(Cpu& cpu) { cpu.set_a(-cpu.b()); }

template <typename Integer>
MINIGO_INLINE Integer divisor(const Cpu& cpu) {
  const auto value = cpu.c<Integer>();
  cpu.require(value != 0, "integer divide by zero");
  return value;
}

// The smallest integer divided by -1 wraps in Go, and traps in the processor.
MINIGO_INLINE void Divide(Cpu& cpu) {
  const auto by = divisor<int64_t>(cpu);
  cpu.set_a(by == -1 ? static_cast<int64_t>(-cpu.b()) : cpu.b<int64_t>() / by);
}
MINIGO_INLINE void Remainder(Cpu& cpu) {
  const auto by = divisor<int64_t>(cpu);
  cpu.set_a(by == -1 ? 0 : cpu.b<int64_t>() % by);
}
MINIGO_INLINE void DivideUnsigned(Cpu& cpu) { cpu.set_a(cpu.b() / divisor<uint64_t>(cpu)); }
MINIGO_INLINE void RemainderUnsigned(Cpu& cpu) { cpu.set_a(cpu.b() % divisor<uint64_t>(cpu)); }
MINIGO_INLINE void DivideImmediate(Cpu& cpu) { cpu.set_a(cpu.b<int64_t>() / cpu.pc->c); }
MINIGO_INLINE void RemainderImmediate(Cpu& cpu) { cpu.set_a(cpu.b<int64_t>() % cpu.pc->c); }

// A shift rounds down, so a negative dividend is first raised by one less than the divisor.
MINIGO_INLINE int64_t rounding_bias(int64_t dividend, int64_t mask) {
  return dividend >> 63 & mask;
}
MINIGO_INLINE int64_t low_bits(int32_t count) {
  return static_cast<int64_t>((uint64_t{1} << count) - 1);
}

MINIGO_INLINE void DividePowerOfTwo(Cpu& cpu) {
  const auto dividend = cpu.b<int64_t>();
  cpu.set_a((dividend + rounding_bias(dividend, low_bits(cpu.pc->c))) >> cpu.pc->c);
}
MINIGO_INLINE void RemainderPowerOfTwo(Cpu& cpu) {
  const auto dividend = cpu.b<int64_t>();
  const int64_t mask = low_bits(cpu.pc->c);
  const int64_t bias = rounding_bias(dividend, mask);
  cpu.set_a(((dividend + bias) & mask) - bias);
}

MINIGO_INLINE void And(Cpu& cpu) { cpu.set_a(cpu.b() & cpu.c()); }
MINIGO_INLINE void AndImmediate(Cpu& cpu) { cpu.set_a(cpu.b() & immediate(cpu.pc->c)); }
MINIGO_INLINE void AndNot(Cpu& cpu) { cpu.set_a(cpu.b() & ~cpu.c()); }
MINIGO_INLINE void Or(Cpu& cpu) { cpu.set_a(cpu.b() | cpu.c()); }
MINIGO_INLINE void OrImmediate(Cpu& cpu) { cpu.set_a(cpu.b() | immediate(cpu.pc->c)); }
MINIGO_INLINE void Xor(Cpu& cpu) { cpu.set_a(cpu.b() ^ cpu.c()); }
MINIGO_INLINE void XorImmediate(Cpu& cpu) { cpu.set_a(cpu.b() ^ immediate(cpu.pc->c)); }

MINIGO_INLINE void ShiftLeft(Cpu& cpu) { cpu.set_a(cpu.c() < 64 ? cpu.b() << cpu.c() : 0); }
MINIGO_INLINE void ShiftLeftImmediate(Cpu& cpu) { cpu.set_a(cpu.b() << cpu.pc->c); }
MINIGO_INLINE void ShiftRight(Cpu& cpu) {
  cpu.set_a(cpu.b<int64_t>() >> std::min<uint64_t>(cpu.c(), 63));
}
MINIGO_INLINE void ShiftRightImmediate(Cpu& cpu) { cpu.set_a(cpu.b<int64_t>() >> cpu.pc->c); }
MINIGO_INLINE void ShiftRightUnsigned(Cpu& cpu) {
  cpu.set_a(cpu.c() < 64 ? cpu.b() >> cpu.c() : 0);
}
MINIGO_INLINE void ShiftRightUnsignedImmediate(Cpu& cpu) { cpu.set_a(cpu.b() >> cpu.pc->c); }
MINIGO_INLINE void CheckShiftCount(Cpu& cpu) {
  cpu.require(cpu.a<int64_t>() >= 0, "negative shift amount");
}

MINIGO_INLINE void RotateLeft(Cpu& cpu) { cpu.set_a(std::rotl(cpu.b(), cpu.c() & 63)); }
MINIGO_INLINE void RotateLeft32(Cpu& cpu) { cpu.set_a(std::rotl(cpu.b<uint32_t>(), cpu.c() & 31)); }
MINIGO_INLINE void CountOnes(Cpu& cpu) { cpu.set_a(std::popcount(cpu.b())); }
MINIGO_INLINE void CountTrailingZeros(Cpu& cpu) { cpu.set_a(std::countr_zero(cpu.b())); }
MINIGO_INLINE void BitLength(Cpu& cpu) { cpu.set_a(std::bit_width(cpu.b())); }

MINIGO_INLINE void Minimum(Cpu& cpu) { cpu.set_a(std::min(cpu.b<int64_t>(), cpu.c<int64_t>())); }
MINIGO_INLINE void Maximum(Cpu& cpu) { cpu.set_a(std::max(cpu.b<int64_t>(), cpu.c<int64_t>())); }

}  // namespace minigo::vm::handlers
