// Floating-point arithmetic and conversions.
#pragma once

#include <cmath>
#include <limits>
#include "vm/interpreter/cpu.h"

namespace minigo::vm::handlers {

MINIGO_INLINE void AddFloat(Cpu& cpu) { cpu.set_a(cpu.b<double>() + cpu.c<double>()); }
MINIGO_INLINE void SubtractFloat(Cpu& cpu) { cpu.set_a(cpu.b<double>() - cpu.c<double>()); }
MINIGO_INLINE void MultiplyFloat(Cpu& cpu) { cpu.set_a(cpu.b<double>() * cpu.c<double>()); }
MINIGO_INLINE void DivideFloat(Cpu& cpu) { cpu.set_a(cpu.b<double>() / cpu.c<double>()); }
MINIGO_INLINE void NegateFloat(Cpu& cpu) { cpu.set_a(-cpu.b<double>()); }
MINIGO_INLINE double product(const Cpu& cpu) { return cpu.b<double>() * cpu.c<double>(); }
MINIGO_INLINE void MultiplyAddFloat(Cpu& cpu) { cpu.set_a(product(cpu) + cpu.d<double>()); }
MINIGO_INLINE void MultiplySubtractFloat(Cpu& cpu) { cpu.set_a(cpu.d<double>() - product(cpu)); }
MINIGO_INLINE void MultiplyTwiceFloat(Cpu& cpu) { cpu.set_a(product(cpu) * cpu.d<double>()); }
MINIGO_INLINE void AddFloatImmediate(Cpu& cpu) { cpu.set_a(cpu.b<double>() + cpu.pc->x<double>()); }
MINIGO_INLINE void MultiplyFloatImmediate(Cpu& cpu) {
  cpu.set_a(cpu.b<double>() * cpu.pc->x<double>());
}
MINIGO_INLINE void SquareRoot(Cpu& cpu) { cpu.set_a(std::sqrt(cpu.b<double>())); }
MINIGO_INLINE void AbsoluteFloat(Cpu& cpu) { cpu.set_a(std::fabs(cpu.b<double>())); }

MINIGO_INLINE void AddFloat32(Cpu& cpu) { cpu.set_a(cpu.b<float>() + cpu.c<float>()); }
MINIGO_INLINE void SubtractFloat32(Cpu& cpu) { cpu.set_a(cpu.b<float>() - cpu.c<float>()); }
MINIGO_INLINE void MultiplyFloat32(Cpu& cpu) { cpu.set_a(cpu.b<float>() * cpu.c<float>()); }
MINIGO_INLINE void DivideFloat32(Cpu& cpu) { cpu.set_a(cpu.b<float>() / cpu.c<float>()); }
MINIGO_INLINE void NegateFloat32(Cpu& cpu) { cpu.set_a(-cpu.b<float>()); }

MINIGO_INLINE void IntToFloat(Cpu& cpu) { cpu.set_a(static_cast<double>(cpu.b<int64_t>())); }
MINIGO_INLINE void UintToFloat(Cpu& cpu) { cpu.set_a(static_cast<double>(cpu.b<uint64_t>())); }
MINIGO_INLINE void IntToFloat32(Cpu& cpu) { cpu.set_a(static_cast<float>(cpu.b<int64_t>())); }
MINIGO_INLINE void UintToFloat32(Cpu& cpu) { cpu.set_a(static_cast<float>(cpu.b<uint64_t>())); }
MINIGO_INLINE void WidenFloat(Cpu& cpu) { cpu.set_a(static_cast<double>(cpu.b<float>())); }
MINIGO_INLINE void NarrowFloat(Cpu& cpu) { cpu.set_a(static_cast<float>(cpu.b<double>())); }

// NaN and values out of range give the smallest integer, as amd64's instructions do.
template <typename Integer>
MINIGO_INLINE Integer truncate(double value) {
  constexpr Integer kSmallest = std::numeric_limits<Integer>::min();
  const bool fits = std::fabs(value) < -static_cast<double>(kSmallest);
  return fits ? static_cast<Integer>(value) : kSmallest;
}

MINIGO_INLINE void FloatToInt(Cpu& cpu) { cpu.set_a(truncate<int64_t>(cpu.b<double>())); }
MINIGO_INLINE void FloatToInt32(Cpu& cpu) { cpu.set_a(truncate<int32_t>(cpu.b<double>())); }
MINIGO_INLINE void FloatToUint(Cpu& cpu) {
  const auto value = cpu.b<double>();
  constexpr int64_t kTopBit = std::numeric_limits<int64_t>::min();
  cpu.set_a(value < 0x1p63 ? truncate<int64_t>(value)
                           : truncate<int64_t>(value - 0x1p63) | kTopBit);
}

}  // namespace minigo::vm::handlers
