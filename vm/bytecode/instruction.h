// One instruction. opcodes.def says what each opcode makes of the operands.
#pragma once

#include <array>
#include <bit>
#include <cstdint>

#include "vm/bytecode/opcodes.h"

namespace minigo::bytecode {

struct Instruction {
  Opcode opcode{};
  uint16_t n = 0;
  int32_t a = 0;
  int32_t b = 0;
  int32_t c = 0;
  int64_t w = 0;

  template <typename T>
  T* pointer() const {
    return std::bit_cast<T*>(w);
  }

  // In the order of OpcodeInfo::roles.
  std::array<int64_t, 4> operands() const { return {a, b, c, w}; }
};
static_assert(sizeof(Instruction) == 24);

// The operand n of an Atomic.
struct Atomic {
  AtomicOperation operation;
  Width width;
  bool is_pointer;

  constexpr uint16_t encoded() const {
    return static_cast<int>(operation) << 8 | static_cast<int>(width) << 1 | (is_pointer ? 1 : 0);
  }
  static constexpr Atomic decode(uint16_t n) {
    return {static_cast<AtomicOperation>(n >> 8), static_cast<Width>(n >> 1 & 7), n % 2 == 1};
  }
};

}  // namespace minigo::bytecode
