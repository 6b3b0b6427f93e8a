#include "compiler/passes/loop_entry.h"

#include <algorithm>
#include <map>

#include "compiler/ir/liveness.h"
#include "compiler/passes/passes.h"
#include "compiler/passes/rewriting.h"

namespace minigo::passes {
namespace {

// Values cross from block to block in variables, so that blocks can be copied freely.
class LoopCopier {
 public:
  LoopCopier(const ir::Function& original, BlockId header)
      : original_(original),
        flow_(original),
        entry_{ir::Function(original.owner)},
        function_(entry_.function),
        code_(function_),
        variables_(original.value_count()),
        copies_(original.value_count()) {
    headers_.push_back(header);
    for (const ir::Loop* loop = flow_.loop_of(header); loop != nullptr; loop = loop->parent) {
      if (loop->header != header) headers_.push_back(loop->header);
      outermost_ = loop;
    }
    function_.results = original.results;
    function_.origins = original.origins;
    function_.jump_tables = original.jump_tables;
    function_.shares_defer_list = original.shares_defer_list;
    function_.calls_recover = original.calls_recover;
  }

  LoopEntry run(int extra_fixed_registers) {
    function_.fixed_register_count = original_.fixed_register_count + extra_fixed_registers;
    give_variables();
    receive_values();
    code_.jump(copy_of(headers_[0], 0));
    if (original_.defers()) {
      function_.add_edge(BlockId::Entry,
                         copy_of(original_[BlockId::Entry].successors[1], headers_.size()));
    }
    while (!pending_.empty()) {
      const auto [block, level] = pending_.back();
      pending_.pop_back();
      fill(block, level);
    }
    build_ssa(function_);
    return std::move(entry_);
  }

 private:
  void give_variables() {
    const auto give = [&](Value value) {
      if (!variables_[value]) variables_[value] = function_.add_variable(original_[value].type);
    };
    for_each_instruction(original_, [&](Value value, const Instruction& user) {
      if (user.op == Op::Phi) give(value);
      for (const Value operand : user.operands) {
        const Instruction& source = original_[operand];
        if (source.op != Op::Constant && (user.op == Op::Phi || source.block != user.block))
          give(operand);
      }
    });
  }

  void receive_values() {
    code_.set_block(function_.add_block());
    function_.add_edge(BlockId::Entry, code_.block());
    const ir::Liveness liveness(original_, flow_);
    for_each_instruction(original_, [&](Value value, const Instruction& instruction) {
      if (!liveness.is_live_at(value, liveness.start_of(headers_[0]))) return;
      entry_.inherited.push_back(value);
      function_.parameters.push_back(instruction.type);
    });
    function_.parameters.insert(function_.parameters.end(), function_.fixed_register_count,
                                ir::Type::Integer);
    ir::Values arguments;
    for (const ir::Type type : function_.parameters) {
      arguments.push_back(
          code_.add({.op = Op::Parameter, .type = type, .number = std::ssize(arguments)}));
    }
    const Value* argument = arguments.data();
    for (const Value value : entry_.inherited) {
      function_[*argument].flags = original_[value].flags & ir::kLength;
      code_.set(*variables_[value], *argument++);
    }
    for (int64_t i = 0; i < function_.fixed_register_count; ++i) {
      code_.add({.op = Op::SetFixed, .number = i, .operands = {*argument++}});
    }
  }

  // The level says which of the loops around the entry is the outermost that has begun again.
  BlockId copy_of(BlockId block, size_t level) {
    const auto begun = static_cast<size_t>(std::ranges::find(headers_, block) - headers_.begin());
    if (begun < headers_.size()) level = std::max(level, begun);
    if (outermost_ != nullptr && !flow_.contains(*outermost_, block)) level = headers_.size();
    const auto [found, is_new] = blocks_.try_emplace({block, level});
    if (is_new) {
      found->second = function_.add_block(original_[block].is_cold && !is_around_entry(block));
      pending_.emplace_back(block, level);
    }
    return found->second;
  }

  // A loop that is hot is not cold, whatever was expected of it.
  bool is_around_entry(BlockId block) const {
    return original_[headers_[0]].is_cold && outermost_ != nullptr &&
           flow_.contains(*outermost_, block);
  }

  Value read(Value value, BlockId reader) {
    const Instruction& source = original_[value];
    if (source.op == Op::Constant)
      return function_.constant(source.type, source.number, source.flags);
    return source.block == reader && source.op != Op::Phi ? copies_[value]
                                                          : code_.get(*variables_[value]);
  }

  void fill(BlockId block, size_t level) {
    const BlockId own = blocks_.at({block, level});
    code_.set_block(own);
    for (const Value value : original_[block].instructions) {
      Instruction copy = original_[value];
      if (copy.op == Op::Phi) continue;
      code_.set_origin(copy.origin);
      for (Value& operand : copy.operands) operand = read(operand, block);
      copies_[value] = code_.add(std::move(copy));
      if (variables_[value]) code_.set(*variables_[value], copies_[value]);
    }
    for (const BlockId successor : original_[block].successors) {
      code_.set_block(
          function_.add_block(original_[successor].is_cold && !is_around_entry(successor)));
      function_.add_edge(own, code_.block());
      const std::span<const Value> phis = original_.phis_of(successor);
      const size_t position = original_[successor].position_of(block);
      ir::Values incoming;
      for (const Value phi : phis)
        incoming.push_back(read(original_[phi].operands[position], block));
      for (size_t i = 0; i < phis.size(); ++i) code_.set(*variables_[phis[i]], incoming[i]);
      code_.jump(copy_of(successor, level));
    }
  }

  const ir::Function& original_;
  const ir::ControlFlow flow_;
  LoopEntry entry_;
  ir::Function& function_;
  ir::Builder code_;
  std::vector<BlockId> headers_;  // The entry's own, and then outwards.
  const ir::Loop* outermost_ = nullptr;
  ir::Table<Value, std::optional<ir::Variable>> variables_;
  ir::Table<Value, Value> copies_;  // In the block that is being filled.
  std::map<std::pair<BlockId, size_t>, BlockId> blocks_;
  std::vector<std::pair<BlockId, size_t>> pending_;
};

}  // namespace

LoopEntry enter_at_loop(const ir::Function& original, BlockId header, int extra_fixed_registers) {
  return LoopCopier(original, header).run(extra_fixed_registers);
}

}  // namespace minigo::passes
