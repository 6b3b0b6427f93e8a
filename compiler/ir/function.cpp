#include "compiler/ir/function.h"

#include <algorithm>

namespace minigo::ir {

size_t Block::position_of(BlockId predecessor) const {
  return static_cast<size_t>(std::ranges::find(predecessors, predecessor) - predecessors.begin());
}

Function::Function(const bytecode::Function* owner)
    : FunctionFacts{owner}, instructions_(1), blocks_(1) {
  blocks_.front().instructions = {add({.op = Op::Start, .block = BlockId::Entry})};
}

size_t Function::instruction_count() const {
  size_t count = 0;
  for (const Block& block : blocks_) {
    for (const Value value : block.instructions) count += (*this)[value].has(kForDebugger) ? 0 : 1;
  }
  return count;
}

Function Function::compacted() const {
  Function copy(owner);
  static_cast<FunctionFacts&>(copy) = *this;
  copy.instructions_.resize(1);
  copy.blocks_.clear();
  Table<BlockId, BlockId> blocks(block_count());
  Table<Value, Value> values(value_count());
  for (size_t id = 0; id < block_count(); ++id) {
    if (blocks_[id].instructions.empty()) continue;
    const BlockId block = blocks[static_cast<BlockId>(id)] = copy.add_block();
    copy[block] = blocks_[id];
    for (Value& value : copy[block].instructions) {
      const Value original = std::exchange(value, copy.add((*this)[value]));
      values[original] = value;
      copy[value].block = block;
    }
  }
  for (Block& block : copy.blocks_) {
    for (BlockId& other : block.predecessors) other = blocks[other];
    for (BlockId& other : block.successors) other = blocks[other];
    for (const Value value : block.instructions) {
      for (Value& operand : copy[value].operands) {
        const Instruction& source = (*this)[operand];
        if (values[operand] == Value::None)
          values[operand] = copy.constant(source.type, source.number, source.flags);
        operand = values[operand];
      }
    }
  }
  for (InlinedCall& call : copy.inlined_calls) {
    for (Value& argument : call.arguments) {
      if (argument == Value::None) continue;
      const Value original = resolve(argument);
      const Instruction& source = (*this)[original];
      argument = source.op == Op::Constant ? copy.constant(source.type, source.number, source.flags)
                                           : values[original];
    }
  }
  return copy;
}

Value Function::add(Instruction instruction) {
  instructions_.push_back(std::move(instruction));
  return static_cast<Value>(instructions_.size() - 1);
}

BlockId Function::add_block(bool is_cold) {
  blocks_.push_back({.is_cold = is_cold});
  return static_cast<BlockId>(blocks_.size() - 1);
}

Variable Function::add_variable(Type type) {
  variables.push_back(type);
  return static_cast<Variable>(variables.size() - 1);
}

Value Function::constant(Type type, int64_t bits, Flags flags) {
  Value& known = constants_[{bits, type, flags}];
  if (known == Value::None) known = add({.type = type, .flags = flags, .number = bits});
  return known;
}

void Function::replace(Value value, Value replacement) {
  Instruction& instruction = (*this)[value];
  instruction.op = Op::Alias;
  instruction.operands = {replacement};
}

std::span<const Value> Function::phis_of(BlockId block) const {
  const std::vector<Value>& instructions = (*this)[block].instructions;
  const auto end = std::ranges::find_if(instructions, [this](Value value) {
    return (*this)[value].op != Op::Phi && (*this)[value].op != Op::Alias;
  });
  return {instructions.begin(), end};
}

void Function::add_edge(BlockId from, BlockId to) {
  (*this)[from].successors.push_back(to);
  (*this)[to].predecessors.push_back(from);
}

void Function::remove_edge(BlockId from, BlockId to) {
  BlockIds& successors = (*this)[from].successors;
  successors.erase(std::ranges::find(successors, to));
  Block& target = (*this)[to];
  const size_t position = target.position_of(from);
  target.predecessors.erase(target.predecessors.begin() + position);
  for (const Value phi : phis_of(to)) {
    Values& operands = (*this)[phi].operands;
    if ((*this)[phi].op == Op::Phi) operands.erase(operands.begin() + position);
  }
}

BlockId Function::split_edge(BlockId from, BlockId to) {
  const BlockId middle = add_block((*this)[from].is_cold || (*this)[to].is_cold);
  *std::ranges::find((*this)[from].successors, to) = middle;
  *std::ranges::find((*this)[to].predecessors, from) = middle;
  const uint32_t origin = (*this)[(*this)[from].last()].origin;
  (*this)[middle].instructions = {add({.op = Op::Jump, .origin = origin, .block = middle})};
  (*this)[middle].predecessors = {from};
  (*this)[middle].successors = {to};
  return middle;
}

void Function::keep_only_successor(BlockId block, BlockId kept) {
  for (const BlockId successor : BlockIds((*this)[block].successors)) {
    if (successor != kept) remove_edge(block, successor);
  }
  Instruction& last = (*this)[(*this)[block].last()];
  last.op = Op::Jump;
  last.operands.clear();
}

}  // namespace minigo::ir
