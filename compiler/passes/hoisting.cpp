// A hoisted value holds a register for the whole loop, so only a few are moved, and none out of a
// loop that makes calls, which would have to keep them in memory.
#include <algorithm>

#include "compiler/passes/passes.h"
#include "compiler/passes/rewriting.h"

namespace minigo::passes {
namespace {

constexpr int kMostHoisted = 6;

bool makes_calls(const ir::Function& function, std::span<const BlockId> blocks) {
  return std::ranges::any_of(blocks, [&](BlockId block) {
    return !function[block].is_cold &&
           std::ranges::any_of(function[block].instructions,
                               [&](Value value) { return ir::is_call(function[value].op); });
  });
}

void hoist_from(ir::Function& function, const ir::ControlFlow& flow, const ir::Loop& loop) {
  const uint32_t first = flow.position(loop.header);
  const std::span<const BlockId> blocks = flow.order().subspan(first, loop.end - first);
  const BlockId before = flow.dominator(loop.header);
  if (before == BlockId::Entry || makes_calls(function, blocks)) return;
  const auto is_outside = [&](Value value) {
    return function[value].op == Op::Constant || !flow.contains(loop, function[value].block);
  };
  // What only some iterations compute is not worth a register.
  const auto always_runs = [&](BlockId block) {
    return std::ranges::all_of(function[loop.header].predecessors, [&](BlockId from) {
      return !flow.contains(loop, from) || flow.dominates(block, from);
    });
  };
  int count = 0;
  for (const BlockId block : blocks) {
    if (flow.loop_of(block) != &loop || !always_runs(block)) continue;
    std::erase_if(function[block].instructions, [&](Value value) {
      Instruction& instruction = function[value];
      if (count == kMostHoisted || instruction.effect() != ir::Effect::Pure ||
          !std::ranges::all_of(instruction.operands, is_outside)) {
        return false;
      }
      ++count;
      instruction.block = before;
      std::vector<Value>& destination = function[before].instructions;
      destination.insert(destination.end() - 1, value);
      return true;
    });
  }
}

}  // namespace

void hoist_invariants(ir::Function& function) {
  const ir::ControlFlow flow(function);
  for (const ir::Loop& loop : flow.loops()) hoist_from(function, flow, loop);
}

}  // namespace minigo::passes
