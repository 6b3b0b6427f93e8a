// Improvements that look at instructions alone, with no knowledge of the source.
#pragma once

#include <optional>
#include <span>

#include "vm/bytecode/instruction.h"

namespace minigo::codegen {

// One instruction that does all that `first` and then `second` do, if there is one.
std::optional<bytecode::Instruction> fuse(const bytecode::Instruction& first,
                                          const bytecode::Instruction& second);

// Sends each jump that lands on a Jump straight to where that one goes.
void thread_jumps(std::span<bytecode::Instruction> code);

}  // namespace minigo::codegen
