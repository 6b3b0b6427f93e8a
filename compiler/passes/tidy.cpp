#include <algorithm>

#include "compiler/passes/passes.h"
#include "compiler/passes/rewriting.h"

namespace minigo::passes {
namespace {

void remove_unreachable_blocks(ir::Function& function, std::span<const BlockId> order) {
  ir::Table<BlockId, bool> is_reachable(function.block_count());
  for (const BlockId block : order) is_reachable[block] = true;
  const auto is_gone = [&](BlockId block) { return !is_reachable[block]; };
  for (const BlockId block : order) {
    ir::BlockIds& predecessors = function[block].predecessors;
    if (std::ranges::none_of(predecessors, is_gone)) continue;
    for (const Value phi : function.phis_of(block)) {
      if (function[phi].op != Op::Phi) continue;
      ir::Values kept;
      for (size_t i = 0; i < predecessors.size(); ++i) {
        if (!is_gone(predecessors[i])) kept.push_back(function[phi].operands[i]);
      }
      function[phi].operands = std::move(kept);
    }
    predecessors.erase(std::remove_if(predecessors.begin(), predecessors.end(), is_gone),
                       predecessors.end());
  }
  for (size_t i = 0; i < function.block_count(); ++i) {
    if (is_gone(static_cast<BlockId>(i))) function[static_cast<BlockId>(i)] = {};
  }
}

// The one value that a Phi chooses among, besides itself. None if there are several.
Value only_choice(const ir::Function& function, Value phi) {
  Value only = Value::None;
  for (Value operand : function[phi].operands) {
    operand = function.resolve(operand);
    if (operand == phi || operand == only) continue;
    if (only != Value::None) return Value::None;
    only = operand;
  }
  return only;
}

void remove_needless_phis(ir::Function& function, std::span<const BlockId> order) {
  for (bool changed = true; changed;) {
    changed = false;
    for (const BlockId block : order) {
      for (const Value phi : function.phis_of(block)) {
        if (function[phi].op != Op::Phi) continue;
        changed |= !keep_unless_replaced(function, phi, only_choice(function, phi));
      }
    }
  }
}

void remove_unused_values(ir::Function& function, std::span<const BlockId> order) {
  ir::Table<Value, bool> is_used(function.value_count());
  std::vector<Value> pending;
  const auto use = [&](Value value) {
    if (!is_used[value]) pending.push_back(value);
    is_used[value] = true;
  };
  const auto use_operands = [&](ir::Flags flags) {
    while (!pending.empty()) {
      Instruction& instruction = function[pending.back()];
      pending.pop_back();
      if (instruction.op != Op::Constant) instruction.flags |= flags;
      function.resolve_operands(instruction);
      std::ranges::for_each(instruction.operands, use);
    }
  };
  std::vector<Value> for_debugger;
  for_each_instruction(function, [&](Value value, const Instruction& instruction) {
    if (instruction.effect() < ir::Effect::Acts || instruction.op == Op::Parameter) return;
    instruction.has(ir::kForDebugger) ? for_debugger.push_back(value) : use(value);
  });
  use_operands(0);
  std::ranges::for_each(for_debugger, use);
  use_operands(ir::kForDebugger);
  for (const BlockId block : order) {
    std::erase_if(function[block].instructions, [&](Value value) { return !is_used[value]; });
  }
}

void join_blocks(ir::Function& function, std::span<const BlockId> order) {
  for (const BlockId id : order) {
    ir::Block& block = function[id];
    while (!block.instructions.empty() && function[block.last()].op == Op::Jump) {
      const BlockId next_id = block.successors[0];
      ir::Block& next = function[next_id];
      if (next.predecessors.size() != 1) break;
      block.instructions.pop_back();
      for (const Value value : next.instructions) function[value].block = id;
      block.instructions.insert(block.instructions.end(), next.instructions.begin(),
                                next.instructions.end());
      block.successors = next.successors;
      for (const BlockId successor : next.successors) {
        *std::ranges::find(function[successor].predecessors, next_id) = id;
      }
      block.is_cold = block.is_cold || next.is_cold;
      next = {};
    }
  }
}

// A block is cold if it must end in a panic, or if only cold ones lead to it.
void spread_coldness(ir::Function& function, std::span<const BlockId> order) {
  ir::Table<BlockId, bool> is_visited(function.block_count());
  for (const BlockId id : order) {
    ir::Block& block = function[id];
    is_visited[id] = true;
    if (block.instructions.empty() || id == BlockId::Entry) continue;
    const auto brings_nothing = [&](BlockId from) {
      return !is_visited[from] || from == id || function[from].is_cold;
    };
    block.is_cold = block.is_cold || function[block.last()].op == Op::Unreachable ||
                    std::ranges::all_of(block.predecessors, brings_nothing);
  }
}

}  // namespace

void tidy(ir::Function& function) {
  const std::vector<BlockId> order = reverse_postorder(function);
  remove_unreachable_blocks(function, order);
  remove_needless_phis(function, order);
  remove_unused_values(function, order);
  join_blocks(function, order);
  spread_coldness(function, order);
}

}  // namespace minigo::passes
