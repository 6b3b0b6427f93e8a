// Works out where a traceback can find the arguments of inlined calls. Nothing is kept for its
// sake, so an argument that was computed can be found only for as long as the code still needs it.
#pragma once

#include <vector>

#include "compiler/bytecode/registers.h"

namespace minigo::compiler {

class InlinedArgumentLocator {
 public:
  using Stretch = bytecode::InlinedArguments::Stretch;

  InlinedArgumentLocator(const ir::Function& function, const BytecodeRegisters& registers)
      : function_(function), registers_(registers) {}

  // For each instruction of the IR, in order: the bytecode that it became.
  void note_code(ir::Value instruction, Stretch code);

  std::vector<bytecode::InlinedArguments> locate() const;

 private:
  struct Emitted {
    ir::Point point;
    Stretch code;
  };

  bytecode::InlinedArguments::Word locate(ir::Value argument) const;

  const ir::Function& function_;
  const BytecodeRegisters& registers_;
  std::vector<Emitted> emitted_;
};

}  // namespace minigo::compiler
