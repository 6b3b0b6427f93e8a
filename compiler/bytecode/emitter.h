// From the IR to bytecode. Most operations are one instruction, and each value has a register.
#pragma once

#include <memory>

#include "compiler/ir/function.h"
#include "vm/bytecode/code_space.h"

namespace minigo::compiler {

struct EmittedBytecode {
  std::unique_ptr<bytecode::Code> code;
  ir::Table<ir::Value, int32_t> registers;
};

// A closure's words are allocated as an array of `pointer_type`. May throw CompileFailure.
EmittedBytecode emit_bytecode(const ir::Function& function, const runtime::Type* pointer_type,
                              bytecode::CodeRegion& region);

}  // namespace minigo::compiler
