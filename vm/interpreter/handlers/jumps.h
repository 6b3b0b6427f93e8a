// Jumps within a function.
#pragma once

#include <algorithm>
#include <atomic>
#include "vm/interpreter/cpu.h"

namespace minigo::vm::handlers {

MINIGO_INLINE Next Jump(Cpu& cpu) { return cpu.jump_if(true); }

MINIGO_INLINE Next JumpIfEqual(Cpu& cpu) { return cpu.jump_if(cpu.a() == cpu.b()); }
MINIGO_INLINE Next JumpIfNotEqual(Cpu& cpu) { return cpu.jump_if(cpu.a() != cpu.b()); }
MINIGO_INLINE Next JumpIfLess(Cpu& cpu) { return cpu.jump_if(cpu.a<int64_t>() < cpu.b<int64_t>()); }
MINIGO_INLINE Next JumpIfLessEqual(Cpu& cpu) {
  return cpu.jump_if(cpu.a<int64_t>() <= cpu.b<int64_t>());
}
MINIGO_INLINE Next JumpIfLessUnsigned(Cpu& cpu) { return cpu.jump_if(cpu.a() < cpu.b()); }
MINIGO_INLINE Next JumpIfLessEqualUnsigned(Cpu& cpu) { return cpu.jump_if(cpu.a() <= cpu.b()); }

MINIGO_INLINE Next JumpIfEqualImmediate(Cpu& cpu) {
  return cpu.jump_if(cpu.a<int64_t>() == cpu.pc->b);
}
MINIGO_INLINE Next JumpIfNotEqualImmediate(Cpu& cpu) {
  return cpu.jump_if(cpu.a<int64_t>() != cpu.pc->b);
}
MINIGO_INLINE Next JumpIfLessImmediate(Cpu& cpu) {
  return cpu.jump_if(cpu.a<int64_t>() < cpu.pc->b);
}
MINIGO_INLINE Next JumpIfGreaterImmediate(Cpu& cpu) {
  return cpu.jump_if(cpu.a<int64_t>() > cpu.pc->b);
}
MINIGO_INLINE Next JumpIfAnyBits(Cpu& cpu) {
  return cpu.jump_if((cpu.a<int64_t>() & cpu.pc->b) != 0);
}
MINIGO_INLINE Next JumpIfNoBits(Cpu& cpu) {
  return cpu.jump_if((cpu.a<int64_t>() & cpu.pc->b) == 0);
}

MINIGO_INLINE Next JumpIfEqualFloat(Cpu& cpu) {
  return cpu.jump_if(cpu.a<double>() == cpu.b<double>());
}
MINIGO_INLINE Next JumpIfLessFloat(Cpu& cpu) {
  return cpu.jump_if(cpu.a<double>() < cpu.b<double>());
}
MINIGO_INLINE Next JumpIfLessEqualFloat(Cpu& cpu) {
  return cpu.jump_if(cpu.a<double>() <= cpu.b<double>());
}
MINIGO_INLINE Next JumpUnlessEqualFloat(Cpu& cpu) {
  return cpu.jump_if(cpu.a<double>() != cpu.b<double>());
}
MINIGO_INLINE Next JumpUnlessLessFloat(Cpu& cpu) {
  return cpu.jump_if(!(cpu.a<double>() < cpu.b<double>()));
}
MINIGO_INLINE Next JumpUnlessLessEqualFloat(Cpu& cpu) {
  return cpu.jump_if(!(cpu.a<double>() <= cpu.b<double>()));
}

MINIGO_INLINE Next JumpIfEqualString(Cpu& cpu) {
  return cpu.jump_if(runtime::strings_equal(cpu.a<runtime::String>(), cpu.b<runtime::String>()));
}
MINIGO_INLINE Next JumpIfNotEqualString(Cpu& cpu) {
  return cpu.jump_if(!runtime::strings_equal(cpu.a<runtime::String>(), cpu.b<runtime::String>()));
}

MINIGO_INLINE int64_t increment(Cpu& cpu) {
  const auto counter = static_cast<int64_t>(cpu.a() + 1);
  cpu.set_a(counter);
  return counter;
}
MINIGO_INLINE Next IncrementJumpIfLess(Cpu& cpu) {
  const int64_t counter = increment(cpu);
  return cpu.jump_if(counter < cpu.b<int64_t>());
}
MINIGO_INLINE Next IncrementJumpIfLessEqual(Cpu& cpu) {
  const int64_t counter = increment(cpu);
  return cpu.jump_if(counter <= cpu.b<int64_t>());
}
MINIGO_INLINE Next IncrementJumpIfLessImmediate(Cpu& cpu) {
  return cpu.jump_if(increment(cpu) < cpu.pc->b);
}

MINIGO_INLINE Next JumpTable(Cpu& cpu) {
  const uint64_t index = cpu.a() - static_cast<uint64_t>(int64_t{cpu.pc->b});
  cpu.pc += 1 + std::min<uint64_t>(index, cpu.pc->c);
  return Jump(cpu);
}

MINIGO_INLINE Next JumpIfInitialized(Cpu& cpu) {
  return cpu.jump_if(cpu.pc->x<std::atomic<uint32_t>*>()->load(std::memory_order_acquire) == 1, 2);
}

}  // namespace minigo::vm::handlers
