// Picks the instructions for each operation that does not end a block.
#pragma once

#include "compiler/bytecode/assembler.h"
#include "compiler/bytecode/registers.h"

namespace minigo::compiler {

class InstructionSelector {
 public:
  InstructionSelector(const ir::Function& function, const BytecodeRegisters& registers,
                      Assembler& assembler, const runtime::Type* pointer_type)
      : function_(function),
        registers_(registers),
        assembler_(assembler),
        pointer_type_(pointer_type) {}

  void emit(ir::Value value);

  // A register that holds `value`. A constant is first put in the spare one with this number.
  int32_t read(ir::Value value, int spare);
  void move(int32_t to, ir::Value value);

  // All but its target.
  bytecode::Instruction conditional_jump(ir::Condition condition, ir::Value x, ir::Value y);

 private:
  void emit_arithmetic(int32_t result, const ir::Instruction& instruction);
  void emit_check(const ir::Instruction& check);
  void emit_access(int32_t reg, const ir::Instruction& access);
  void emit_atomic(int32_t result, const ir::Instruction& atomic);
  void emit_allocation(int32_t result, ir::Value value);
  void emit_closure(int32_t result, ir::Value value);
  void emit_call(const ir::Instruction& call);
  void copy(int32_t to, int32_t from);
  int32_t compare(const ir::Instruction& instruction, int32_t result);
  int32_t constant(int64_t number, int spare);

  const ir::Function& function_;
  const BytecodeRegisters& registers_;
  Assembler& assembler_;
  const runtime::Type* pointer_type_;
};

}  // namespace minigo::compiler
