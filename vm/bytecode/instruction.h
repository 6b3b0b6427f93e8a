// One instruction. opcodes.h says what each opcode makes of the operands.
#pragma once

#include <cstdint>
#include <cstring>

#include "vm/bytecode/opcodes.h"

namespace minigo::bytecode {

struct alignas(16) Instruction {
  Opcode opcode{};
  int16_t d = 0;
  int32_t a = 0;
  int32_t b = 0;
  int32_t c = 0;

  // b and c as one integer, float or pointer.
  template <typename Value = int64_t>
  Value w() const {
    static_assert(sizeof(Value) == 8);
    Value value;
    std::memcpy(&value, reinterpret_cast<const char*>(this) + 8, 8);
    return value;
  }
  template <typename Value>
  void set_w(Value value) {
    static_assert(sizeof(Value) == 8);
    std::memcpy(reinterpret_cast<char*>(this) + 8, &value, 8);
  }

  // The operands in the Extra that follows.
  int32_t p() const { return this[1].a; }
  template <typename Value = int64_t>
  Value x() const {
    return this[1].w<Value>();
  }
};
static_assert(sizeof(Instruction) == 16);

enum class AtomicAccess : uint8_t { Load, Store, Update };

// Frame space that the code generator sets aside for the VM's own use.
inline constexpr int32_t kMapIteratorBytes = 64;
inline constexpr int32_t kSelectCaseBytes = 32;

}  // namespace minigo::bytecode
