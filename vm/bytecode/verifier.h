// Checks finished bytecode against the rows of opcodes.def.
#pragma once

#include <optional>
#include <string>

#include "vm/bytecode/code.h"

namespace minigo::bytecode {

// What is wrong, if a register lies outside the frame or control can leave the code.
std::optional<std::string> find_fault(const Code& code);

}  // namespace minigo::bytecode
