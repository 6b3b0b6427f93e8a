// Moves, arithmetic, jumps and checks. bytecode/arithmetic.h says what each operation computes.
#pragma once

#include "vm/interpreter/cpu.h"
#include "vm/operations/faults.h"

namespace minigo::vm::handlers {

MINIGO_INLINE void Constant(Cpu& cpu) { cpu.set_a(cpu.immediate()); }
MINIGO_INLINE void Move(Cpu& cpu) { cpu.set_a(cpu.b()); }
MINIGO_INLINE void Keep(Cpu&) {}
MINIGO_INLINE void Select(Cpu& cpu) { cpu.set_a(cpu.b() != 0 ? cpu.c() : cpu.w()); }

MINIGO_INLINE void Compare(Cpu& cpu) {
  cpu.set_a(bytecode::holds(static_cast<bytecode::Condition>(cpu.pc->n), cpu.b(), cpu.c()));
}

MINIGO_INLINE void FusedMultiplyAdd(Cpu& cpu) {
  cpu.set_a(std::fma(cpu.b<double>(), cpu.c<double>(), cpu.w<double>()));
}

#define MINIGO_AS_HANDLERS(name, ...)                                                         \
  MINIGO_INLINE void name(Cpu& cpu) { cpu.set_a(bytecode::compute::name(cpu.b(), cpu.c())); } \
  MINIGO_INLINE void name##Immediate(Cpu& cpu) {                                              \
    cpu.set_a(bytecode::compute::name(cpu.b(), cpu.immediate()));                             \
  }
MINIGO_BINARY_OPERATIONS(MINIGO_AS_HANDLERS)
#undef MINIGO_AS_HANDLERS

#define MINIGO_AS_HANDLERS(name, ...) \
  MINIGO_INLINE void name(Cpu& cpu) { cpu.set_a(bytecode::compute::name(cpu.b())); }
MINIGO_UNARY_OPERATIONS(MINIGO_AS_HANDLERS)
#undef MINIGO_AS_HANDLERS

MINIGO_INLINE Next Jump(Cpu& cpu) { return cpu.jump_if(true); }

MINIGO_INLINE Next JumpTable(Cpu& cpu) {
  cpu.pc += 1 + std::min<uint64_t>(cpu.a(), cpu.pc->b);
  return Jump(cpu);
}

#define MINIGO_AS_HANDLERS(name, ...)                                                         \
  MINIGO_INLINE Next JumpIf##name(Cpu& cpu) {                                                 \
    return cpu.jump_if(bytecode::holds(bytecode::Condition::name, cpu.a(), cpu.b()));         \
  }                                                                                           \
  MINIGO_INLINE Next JumpIf##name##Immediate(Cpu& cpu) {                                      \
    return cpu.jump_if(bytecode::holds(bytecode::Condition::name, cpu.a(), cpu.immediate())); \
  }
MINIGO_CONDITIONS(MINIGO_AS_HANDLERS)
#undef MINIGO_AS_HANDLERS

[[gnu::cold, gnu::noinline]] inline runtime::Outcome raise_check(Goroutine& g, uint16_t check,
                                                                 uint64_t x, uint64_t y) {
  return raise(g, failed_check(bytecode::Check::decode(check), x, y));
}

MINIGO_INLINE Next check(Cpu& cpu, bool passes, uint64_t y) {
  if (passes) [[likely]]
    return cpu.pc + 1;
  return cpu.follow(raise_check(cpu.save(), cpu.pc->n, cpu.a(), y));
}

MINIGO_INLINE Next CheckNotZero(Cpu& cpu) { return check(cpu, cpu.a() != 0, 0); }
MINIGO_INLINE Next CheckBelow(Cpu& cpu) { return check(cpu, cpu.a() < cpu.b(), cpu.b()); }
MINIGO_INLINE Next CheckBelowEqual(Cpu& cpu) { return check(cpu, cpu.a() <= cpu.b(), cpu.b()); }

}  // namespace minigo::vm::handlers
