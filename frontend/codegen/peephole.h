// Improvements that look at instructions alone, with no knowledge of the source.
#pragma once

#include <optional>
#include <span>

#include "vm/bytecode/instruction.h"

namespace minigo::codegen {

// One instruction that does all that `first` and then `second` do, if there is one. The registers
// from `top` up are not read afterwards.
std::optional<bytecode::Instruction> fuse(const bytecode::Instruction& first,
                                          const bytecode::Instruction& second, int32_t top);

// Sends each jump that lands on a Jump straight to where that one goes. A Jump to a return becomes
// that return.
void thread_jumps(std::span<bytecode::Instruction> code);

// See vm/bytecode/pairs.h. No other pass can read the code after this one.
void pair_instructions(std::span<bytecode::Instruction> code);

}  // namespace minigo::codegen
