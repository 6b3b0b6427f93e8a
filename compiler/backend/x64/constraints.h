// What the instructions for each operation ask of the register allocator.
#pragma once

#include "compiler/backend/x64/registers.h"
#include "compiler/ir/function.h"

namespace minigo::x64 {

// How a call passes its words.
enum class Convention : uint8_t {
  None,       // It is no call.
  Go,         // In kWordRegisters, and the rest in the call area.
  Native,     // All in the call area.
  Operation,  // In kOperationArguments. A large Copy or Zero is one of these too.
};

Convention convention_of(const ir::Function& function, const ir::Instruction& instruction);

// The collector may run during it.
constexpr bool is_safe_point(Convention convention) {
  return convention == Convention::Go || convention == Convention::Native;
}

// Where an operand may be.
enum class Need : uint8_t {
  Register,
  RegisterOrImmediate,  // A constant that fits in 32 bits needs no register.
  Anywhere,             // But a register is better.
  AsItLies,             // It is only going to be moved.
};

Need need_of(const ir::Function& function, const ir::Instruction& instruction, size_t position);

// Those that it overwrites, perhaps before it has written its result. It copes with operands there.
RegisterSet clobbered_by(const ir::Function& function, const ir::Instruction& instruction);

// Where its result must be, if it matters.
Register result_register(const ir::Function& function, const ir::Instruction& instruction);

// Where the operand would need no move.
Register preferred_register(const ir::Function& function, const ir::Instruction& user,
                            size_t position);

}  // namespace minigo::x64
