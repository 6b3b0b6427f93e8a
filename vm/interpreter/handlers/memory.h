// Loads and stores through pointers, and new variables.
#pragma once

#include "vm/interpreter/cpu.h"

namespace minigo::vm::handlers {

MINIGO_INLINE std::byte* source(const Cpu& cpu) {
  return cpu.non_nil(cpu.b<std::byte*>()) + cpu.pc->c;
}
MINIGO_INLINE std::byte* destination(const Cpu& cpu) {
  return cpu.non_nil(cpu.a<std::byte*>()) + cpu.pc->c;
}

MINIGO_INLINE void Load(Cpu& cpu) { cpu.set_a(read_slots<uint64_t>(source(cpu))); }
MINIGO_INLINE void LoadInt8(Cpu& cpu) { cpu.set_a(read_slots<int8_t>(source(cpu))); }
MINIGO_INLINE void LoadUint8(Cpu& cpu) { cpu.set_a(read_slots<uint8_t>(source(cpu))); }
MINIGO_INLINE void LoadInt16(Cpu& cpu) { cpu.set_a(read_slots<int16_t>(source(cpu))); }
MINIGO_INLINE void LoadUint16(Cpu& cpu) { cpu.set_a(read_slots<uint16_t>(source(cpu))); }
MINIGO_INLINE void LoadInt32(Cpu& cpu) { cpu.set_a(read_slots<int32_t>(source(cpu))); }
MINIGO_INLINE void LoadUint32(Cpu& cpu) { cpu.set_a(read_slots<uint32_t>(source(cpu))); }
MINIGO_INLINE void Load16(Cpu& cpu) { copy_words<2>(cpu.at(cpu.pc->a), source(cpu)); }
MINIGO_INLINE void Load24(Cpu& cpu) { copy_words<3>(cpu.at(cpu.pc->a), source(cpu)); }
MINIGO_INLINE void LoadBytes(Cpu& cpu) { copy_bytes(cpu.at(cpu.pc->a), source(cpu), cpu.pc->x()); }
MINIGO_INLINE void LoadOrZero(Cpu& cpu) {
  const auto* from = cpu.b<const std::byte*>();
  if (from == nullptr) return zero_bytes(cpu.at(cpu.pc->a), cpu.pc->c);
  copy_bytes(cpu.at(cpu.pc->a), from, cpu.pc->c);
}

MINIGO_INLINE void Store(Cpu& cpu) { copy_words<1>(destination(cpu), cpu.at(cpu.pc->b)); }
MINIGO_INLINE void Store1(Cpu& cpu) { copy_narrow<1>(destination(cpu), cpu.at(cpu.pc->b)); }
MINIGO_INLINE void Store2(Cpu& cpu) { copy_narrow<2>(destination(cpu), cpu.at(cpu.pc->b)); }
MINIGO_INLINE void Store4(Cpu& cpu) { copy_narrow<4>(destination(cpu), cpu.at(cpu.pc->b)); }
MINIGO_INLINE void Store16(Cpu& cpu) { copy_words<2>(destination(cpu), cpu.at(cpu.pc->b)); }
MINIGO_INLINE void Store24(Cpu& cpu) { copy_words<3>(destination(cpu), cpu.at(cpu.pc->b)); }
MINIGO_INLINE void StoreBytes(Cpu& cpu) {
  copy_bytes(destination(cpu), cpu.at(cpu.pc->b), cpu.pc->x());
}

MINIGO_INLINE void CopyMemory(Cpu& cpu) {
  copy_bytes(cpu.non_nil(cpu.a<std::byte*>()), cpu.non_nil(cpu.b<std::byte*>()), cpu.pc->x());
}
MINIGO_INLINE void ZeroMemory(Cpu& cpu) {
  zero_bytes(cpu.non_nil(cpu.a<std::byte*>()), cpu.pc->w());
}

template <typename Number>
MINIGO_INLINE void add_to(std::byte* place, Number amount) {
  write_slots(place, read_slots<Number>(place) + amount);
}
MINIGO_INLINE void AddTo(Cpu& cpu) { add_to(destination(cpu), cpu.b()); }
MINIGO_INLINE void AddImmediateTo(Cpu& cpu) {
  add_to(destination(cpu), static_cast<uint64_t>(int64_t{cpu.pc->b}));
}
MINIGO_INLINE void AddFloatTo(Cpu& cpu) { add_to(destination(cpu), cpu.b<double>()); }
MINIGO_INLINE void SubtractFloatFrom(Cpu& cpu) {
  std::byte* place = destination(cpu);
  write_slots(place, read_slots<double>(place) - cpu.b<double>());
}

MINIGO_INLINE void AddProductTo(Cpu& cpu) {
  add_to(cpu.non_nil(cpu.a<std::byte*>()) + cpu.pc->d, cpu.b<double>() * cpu.c<double>());
}
MINIGO_INLINE void SubtractProductFrom(Cpu& cpu) {
  std::byte* place = cpu.non_nil(cpu.a<std::byte*>()) + cpu.pc->d;
  write_slots(place, read_slots<double>(place) - cpu.b<double>() * cpu.c<double>());
}

MINIGO_INLINE double loaded(const Cpu& cpu) {
  return read_slots<double>(cpu.non_nil(cpu.c<std::byte*>()) + cpu.pc->d);
}
MINIGO_INLINE void AddLoadedFloat(Cpu& cpu) { cpu.set_a(cpu.b<double>() + loaded(cpu)); }
MINIGO_INLINE void SubtractLoadedFloat(Cpu& cpu) { cpu.set_a(cpu.b<double>() - loaded(cpu)); }
MINIGO_INLINE void MultiplyLoadedFloat(Cpu& cpu) { cpu.set_a(cpu.b<double>() * loaded(cpu)); }

MINIGO_INLINE void LoadGlobal(Cpu& cpu) {
  copy_words<1>(cpu.at(cpu.pc->a), cpu.pc->w<std::byte*>());
}
MINIGO_INLINE void LoadGlobal16(Cpu& cpu) {
  copy_words<2>(cpu.at(cpu.pc->a), cpu.pc->w<std::byte*>());
}
MINIGO_INLINE void StoreGlobal(Cpu& cpu) {
  copy_words<1>(cpu.pc->w<std::byte*>(), cpu.at(cpu.pc->a));
}

MINIGO_INLINE void FieldAddress(Cpu& cpu) { cpu.set_a(source(cpu)); }
MINIGO_INLINE void CheckNil(Cpu& cpu) { cpu.non_nil(cpu.a<std::byte*>()); }

MINIGO_INLINE void New(Cpu& cpu) {
  cpu.set_a(cpu.allocated(cpu.cache().allocate(cpu.pc->w<const runtime::Type*>())));
}
MINIGO_INLINE void NewFrom(Cpu& cpu) {
  const runtime::Type* type = cpu.type_x();
  std::byte* object = cpu.allocated(cpu.cache().allocate(type));
  copy_bytes(object, cpu.at(cpu.pc->b), type->size);
  cpu.set_a(object);
}

}  // namespace minigo::vm::handlers
