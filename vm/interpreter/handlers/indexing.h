// Elements of slices, strings and arrays, with their bounds checked.
#pragma once

#include "vm/interpreter/cpu.h"

namespace minigo::vm::handlers {

// A negative index is huge when unsigned, so one comparison tests both ends.
MINIGO_INLINE uint64_t checked_index(const Cpu& cpu, uint64_t index, uint64_t length) {
  if (index >= length) [[unlikely]]
    throw_index_error(cpu.save(), static_cast<int64_t>(index), static_cast<int64_t>(length));
  return index;
}

// Element `index` of the slice or string in register `operand`.
MINIGO_INLINE std::byte* element(const Cpu& cpu, int32_t operand, uint64_t index, uint64_t size) {
  const auto length = read_slots<uint64_t>(cpu.at(operand) + 8);
  return read_slots<std::byte*>(cpu.at(operand)) + checked_index(cpu, index, length) * size;
}

MINIGO_INLINE uint64_t offset_index(const Cpu& cpu) {
  return cpu.c() + static_cast<uint64_t>(int64_t{cpu.pc->d});
}

template <typename Element>
MINIGO_INLINE void load_element(Cpu& cpu) {
  cpu.set_a(read_slots<Element>(element(cpu, cpu.pc->b, offset_index(cpu), sizeof(Element))));
}
MINIGO_INLINE void Index(Cpu& cpu) { load_element<uint64_t>(cpu); }
MINIGO_INLINE void IndexInt8(Cpu& cpu) { load_element<int8_t>(cpu); }
MINIGO_INLINE void IndexUint8(Cpu& cpu) { load_element<uint8_t>(cpu); }
MINIGO_INLINE void IndexInt16(Cpu& cpu) { load_element<int16_t>(cpu); }
MINIGO_INLINE void IndexUint16(Cpu& cpu) { load_element<uint16_t>(cpu); }
MINIGO_INLINE void IndexInt32(Cpu& cpu) { load_element<int32_t>(cpu); }
MINIGO_INLINE void IndexUint32(Cpu& cpu) { load_element<uint32_t>(cpu); }
MINIGO_INLINE void Index16(Cpu& cpu) {
  copy_words<2>(cpu.at(cpu.pc->a), element(cpu, cpu.pc->b, offset_index(cpu), 16));
}
MINIGO_INLINE void Index24(Cpu& cpu) {
  copy_words<3>(cpu.at(cpu.pc->a), element(cpu, cpu.pc->b, offset_index(cpu), 24));
}

template <size_t kSize>
MINIGO_INLINE void store_element(Cpu& cpu) {
  copy_narrow<kSize>(element(cpu, cpu.pc->a, offset_index(cpu), kSize), cpu.at(cpu.pc->b));
}
MINIGO_INLINE void SetIndex(Cpu& cpu) { store_element<8>(cpu); }
MINIGO_INLINE void SetIndex1(Cpu& cpu) { store_element<1>(cpu); }
MINIGO_INLINE void SetIndex2(Cpu& cpu) { store_element<2>(cpu); }
MINIGO_INLINE void SetIndex4(Cpu& cpu) { store_element<4>(cpu); }

MINIGO_INLINE void SliceElement(Cpu& cpu) {
  cpu.set_a(element(cpu, cpu.pc->b, cpu.c(), cpu.pc->d));
}

MINIGO_INLINE void set_array_element(Cpu& cpu, std::byte* array) {
  cpu.set_a(array + checked_index(cpu, cpu.c(), cpu.pc->p()) * cpu.pc->x<uint64_t>());
}
MINIGO_INLINE void ArrayElement(Cpu& cpu) {
  set_array_element(cpu, cpu.non_nil(cpu.b<std::byte*>()));
}
MINIGO_INLINE void FrameElement(Cpu& cpu) { set_array_element(cpu, cpu.at(cpu.pc->b)); }

MINIGO_INLINE void CheckIndex(Cpu& cpu) { checked_index(cpu, cpu.a(), cpu.b()); }

}  // namespace minigo::vm::handlers
