// Bytecode as text. Each instruction is shown as its row's effect with the operands filled in, so
// the disassembler has no list of opcodes of its own.
#pragma once

#include <string>

#include "vm/bytecode/function.h"

namespace minigo::bytecode {

// "r16 = r24, 1", for the instruction at `index` of a compiled function. A register is named by its
// byte offset in the frame, and a jump by the index of its target.
std::string describe(const Function& function, size_t index);

// A heading, then each instruction with its index, source line, opcode and description.
std::string disassemble(const Function& function);

}  // namespace minigo::bytecode
