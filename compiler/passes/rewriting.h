// The two walks that the passes share.
#pragma once

#include <span>
#include <utility>

#include "compiler/ir/builder.h"
#include "compiler/ir/control_flow.h"

namespace minigo::passes {

using ir::BlockId;
using ir::Condition;
using ir::Instruction;
using ir::Op;
using ir::Value;

// Visits every instruction that is in a block.
template <typename Function, typename Visit>
void for_each_instruction(Function& function, Visit visit) {
  for (size_t block = 0; block < function.block_count(); ++block) {
    for (const Value value : function[static_cast<BlockId>(block)].instructions) {
      visit(value, function[value]);
    }
  }
}

// Builds a block again. `visit` sees each instruction with its operands resolved, may add others
// before it, and returns whether to keep it.
template <typename Visit>
void rewrite_block(ir::Builder& code, BlockId block, Visit visit) {
  ir::Function& function = code.function();
  const std::vector<Value> before = std::exchange(function[block].instructions, {});
  function[block].instructions.reserve(before.size());
  code.set_block(block);
  for (const Value value : before) {
    Instruction& instruction = function[value];
    function.resolve_operands(instruction);
    code.set_origin(instruction.origin);
    if (instruction.op != Op::Alias && visit(value, instruction)) code.append(value);
  }
}

template <typename Visit>
void rewrite_blocks(ir::Builder& code, Visit visit) {
  for (const BlockId block : reverse_postorder(code.function())) rewrite_block(code, block, visit);
}

// For a visitor: replaces the instruction, unless there is no replacement, and says whether to keep
// it.
inline bool keep_unless_replaced(ir::Function& function, Value value, Value replacement) {
  if (replacement == Value::None) return true;
  function.replace(value, replacement);
  return false;
}

inline ir::Table<Value, uint32_t> count_uses(const ir::Function& function) {
  ir::Table<Value, uint32_t> uses(function.value_count());
  for_each_instruction(function, [&](Value, const Instruction& instruction) {
    for (const Value operand : instruction.operands) ++uses[operand];
  });
  return uses;
}

inline ir::Test test_of(const Instruction& instruction) {
  return {instruction.condition, instruction.operands[0], instruction.operands[1]};
}

}  // namespace minigo::passes
