// Values within a frame.
#pragma once

#include "vm/interpreter/cpu.h"

namespace minigo::vm::handlers {

MINIGO_INLINE void Constant(Cpu& cpu) { cpu.set_a(cpu.pc->w()); }
MINIGO_INLINE void ConstantFloat(Cpu& cpu) { Constant(cpu); }
MINIGO_INLINE void ConstantAddress(Cpu& cpu) { Constant(cpu); }
MINIGO_INLINE void ConstantType(Cpu& cpu) { Constant(cpu); }
MINIGO_INLINE void ConstantFunction(Cpu& cpu) { Constant(cpu); }
MINIGO_INLINE void ConstantString(Cpu& cpu) {
  copy_words<2>(cpu.at(cpu.pc->a), cpu.pc->w<const std::byte*>());
}

MINIGO_INLINE void Move(Cpu& cpu) { cpu.set_a(cpu.b()); }
MINIGO_INLINE void Move16(Cpu& cpu) { copy_words<2>(cpu.at(cpu.pc->a), cpu.at(cpu.pc->b)); }
MINIGO_INLINE void Move24(Cpu& cpu) { copy_words<3>(cpu.at(cpu.pc->a), cpu.at(cpu.pc->b)); }
MINIGO_INLINE void MoveBytes(Cpu& cpu) {
  copy_bytes(cpu.at(cpu.pc->a), cpu.at(cpu.pc->b), cpu.pc->c);
}
MINIGO_INLINE void Zero(Cpu& cpu) { zero_bytes(cpu.at(cpu.pc->a), cpu.pc->c); }

MINIGO_INLINE void ExtendInt8(Cpu& cpu) { cpu.set_a(cpu.b<int8_t>()); }
MINIGO_INLINE void ExtendUint8(Cpu& cpu) { cpu.set_a(cpu.b<uint8_t>()); }
MINIGO_INLINE void ExtendInt16(Cpu& cpu) { cpu.set_a(cpu.b<int16_t>()); }
MINIGO_INLINE void ExtendUint16(Cpu& cpu) { cpu.set_a(cpu.b<uint16_t>()); }
MINIGO_INLINE void ExtendInt32(Cpu& cpu) { cpu.set_a(cpu.b<int32_t>()); }
MINIGO_INLINE void ExtendUint32(Cpu& cpu) { cpu.set_a(cpu.b<uint32_t>()); }

MINIGO_INLINE void Insert1(Cpu& cpu) { copy_narrow<1>(cpu.at(cpu.pc->a), cpu.at(cpu.pc->b)); }
MINIGO_INLINE void Insert2(Cpu& cpu) { copy_narrow<2>(cpu.at(cpu.pc->a), cpu.at(cpu.pc->b)); }
MINIGO_INLINE void Insert4(Cpu& cpu) { copy_narrow<4>(cpu.at(cpu.pc->a), cpu.at(cpu.pc->b)); }

}  // namespace minigo::vm::handlers
