// The one stretch of memory that holds all of a program's instructions.
//
// Frames record only return addresses, so whatever walks a stack must get from an instruction to
// its function. Functions start on block boundaries and a table names each block's owner, which
// makes that one load and no lock.
#pragma once

#include <cstddef>
#include <span>

#include "vm/bytecode/function.h"

namespace minigo::bytecode {

class CodeSpace {
 public:
  static constexpr size_t kMaxInstructions = size_t{1} << 23;

  CodeSpace();
  ~CodeSpace();
  CodeSpace(const CodeSpace&) = delete;
  CodeSpace& operator=(const CodeSpace&) = delete;

  // Copies in `code` as that of `function`. Returns null if there is no room. One thread at a time.
  const Instruction* add(const Function& function, std::span<const Instruction> code);

  // Null for an address that is not in any function's blocks.
  const Function* function_at(const Instruction* instruction) const {
    size_t index = (reinterpret_cast<uintptr_t>(instruction) - reinterpret_cast<uintptr_t>(code_)) /
                   sizeof(Instruction);
    return index < kMaxInstructions ? owners_[index / kBlockInstructions] : nullptr;
  }

 private:
  static constexpr size_t kBlockInstructions = 8;
  static constexpr size_t kReservedBytes = kMaxInstructions * sizeof(Instruction) +
                                           kMaxInstructions / kBlockInstructions * sizeof(void*);

  Instruction* code_;
  const Function** owners_;
  size_t used_blocks_ = 0;
};

}  // namespace minigo::bytecode
