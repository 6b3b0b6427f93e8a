// Comparisons that give a bool.
#pragma once

#include "vm/interpreter/cpu.h"

namespace minigo::vm::handlers {

MINIGO_INLINE void Equal(Cpu& cpu) { cpu.set_a(cpu.b() == cpu.c()); }
MINIGO_INLINE void EqualImmediate(Cpu& cpu) { cpu.set_a(cpu.b<int64_t>() == cpu.pc->c); }
MINIGO_INLINE void NotEqual(Cpu& cpu) { cpu.set_a(cpu.b() != cpu.c()); }
MINIGO_INLINE void NotEqualImmediate(Cpu& cpu) { cpu.set_a(cpu.b<int64_t>() != cpu.pc->c); }
MINIGO_INLINE void Less(Cpu& cpu) { cpu.set_a(cpu.b<int64_t>() < cpu.c<int64_t>()); }
MINIGO_INLINE void LessEqual(Cpu& cpu) { cpu.set_a(cpu.b<int64_t>() <= cpu.c<int64_t>()); }
MINIGO_INLINE void LessUnsigned(Cpu& cpu) { cpu.set_a(cpu.b() < cpu.c()); }
MINIGO_INLINE void LessEqualUnsigned(Cpu& cpu) { cpu.set_a(cpu.b() <= cpu.c()); }

MINIGO_INLINE void EqualFloat(Cpu& cpu) { cpu.set_a(cpu.b<double>() == cpu.c<double>()); }
MINIGO_INLINE void LessFloat(Cpu& cpu) { cpu.set_a(cpu.b<double>() < cpu.c<double>()); }
MINIGO_INLINE void LessEqualFloat(Cpu& cpu) { cpu.set_a(cpu.b<double>() <= cpu.c<double>()); }

MINIGO_INLINE void EqualString(Cpu& cpu) {
  cpu.set_a(runtime::strings_equal(cpu.b<runtime::String>(), cpu.c<runtime::String>()));
}
MINIGO_INLINE void LessString(Cpu& cpu) {
  cpu.set_a(cpu.b<runtime::String>().view() < cpu.c<runtime::String>().view());
}
MINIGO_INLINE void LessEqualString(Cpu& cpu) {
  cpu.set_a(cpu.b<runtime::String>().view() <= cpu.c<runtime::String>().view());
}

MINIGO_INLINE void set_equality(Cpu& cpu, runtime::Equality equality) {
  if (equality.uncomparable != nullptr) [[unlikely]] {
    cpu.save();
    throw_uncomparable(equality.uncomparable);
  }
  cpu.set_a(equality.equal);
}

MINIGO_INLINE void EqualInterface(Cpu& cpu) {
  const runtime::Interface left = runtime::as_empty_interface(cpu.at(cpu.pc->b));
  const runtime::Interface right = runtime::as_empty_interface(cpu.at(cpu.pc->c));
  if (left.type != right.type || left.type == nullptr) return cpu.set_a(left.type == right.type);
  set_equality(cpu, runtime::interfaces_equal(left, right));
}
MINIGO_INLINE void EqualValue(Cpu& cpu) {
  set_equality(cpu, runtime::values_equal(cpu.type_x(), cpu.at(cpu.pc->b), cpu.at(cpu.pc->c)));
}

}  // namespace minigo::vm::handlers
