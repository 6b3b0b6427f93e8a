// A path that calls a function that has never run has never been taken. That says that it is rare
// only if the code around it has been busy.
#include <algorithm>

#include "compiler/passes/passes.h"
#include "compiler/passes/rewriting.h"

namespace minigo::passes {

void use_profile(ir::Function& function) {
  const ir::ControlFlow flow(function);
  // A later phase of the function, which has not begun, may turn out hot.
  ir::Table<BlockId, bool> is_doubtful(function.block_count());
  for (const bytecode::Loop& loop : function.owner->bytecode->loops) {
    const auto header = static_cast<BlockId>(loop.block);
    for (BlockId block = header; !is_doubtful[block]; block = flow.dominator(block))
      is_doubtful[block] = true;
    const ir::Loop* body = flow.loop_of(header);
    if (body == nullptr || loop.has_run.load(std::memory_order_relaxed)) continue;
    for (uint32_t i = flow.position(header); i < body->end; ++i)
      is_doubtful[flow.order()[i]] = true;
  }
  is_doubtful[function[BlockId::Entry].successors[0]] = true;
  for_each_instruction(function, [&](Value, const Instruction& instruction) {
    if (instruction.op != Op::Call || is_doubtful[instruction.block]) return;
    if (!instruction.callee()->has_run.load(std::memory_order_relaxed))
      function[instruction.block].is_cold = true;
  });
}

}  // namespace minigo::passes
