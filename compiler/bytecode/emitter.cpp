#include "compiler/bytecode/emitter.h"

#include "compiler/bytecode/assembler.h"
#include "compiler/bytecode/inlined_arguments.h"
#include "compiler/bytecode/selector.h"
#include "compiler/ir/parallel_moves.h"

namespace minigo::compiler {
namespace {

using bytecode::Opcode;
using ir::BlockId;
using ir::Op;
using ir::Value;

// Lays the blocks out, and joins them with jumps and the moves for their Phis.
class BlockEmitter {
 public:
  BlockEmitter(const ir::Function& function, const runtime::Type* pointer_type)
      : function_(function),
        flow_(function),
        registers_(function, flow_),
        selector_(function, registers_, assembler_, pointer_type),
        labels_(function.block_count()) {
    for (const BlockId block : flow_.order()) labels_[block] = assembler_.new_label();
  }

  EmittedBytecode run(bytecode::CodeRegion& region) {
    const ir::FrameLayout& frame = registers_.frame();
    frame.describe(*code_);
    code_->pointer_registers = frame.pointer_registers();
    const bool needs_set_up = code_->fixed_register_count != 0 || code_->own_local_bytes != 0;
    assembler_.add(
        {.opcode = Opcode::Enter, .n = needs_set_up, .w = std::bit_cast<int64_t>(function_.owner)});
    const std::span<const BlockId> order = flow_.order();
    for (size_t i = 0; i < order.size(); ++i) {
      next_ = i + 1 < order.size() ? order[i + 1] : BlockId::None;
      emit_block(order[i]);
    }
    code_->inlined_arguments = arguments_.locate();
    assembler_.finish(region);
    if (function_.defers()) {
      code_->recovery = assembler_.address_of(labels_[function_[BlockId::Entry].successors[1]]);
    }
    return {std::move(code_), frame.registers()};
  }

 private:
  void emit_block(BlockId id) {
    const ir::Block& block = function_[id];
    assembler_.bind(labels_[id]);
    if (flow_.starts_cycle(id)) {
      bytecode::Loop& loop = code_->loops.emplace_back();
      loop.function = function_.owner;
      loop.block = static_cast<uint32_t>(id);
      assembler_.set_origin(function_[block.instructions[0]].origin);
      assembler_.add({.opcode = Opcode::Loop, .w = std::bit_cast<int64_t>(&loop)});
    }
    for (const Value value : block.instructions) {
      assembler_.set_origin(function_[value].origin);
      const uint32_t start = assembler_.offset();
      if (value == block.last()) {
        emit_end(id, function_[value]);
      } else {
        selector_.emit(value);
      }
      arguments_.note_code(value, {start, assembler_.offset()});
    }
  }

  void emit_end(BlockId id, const ir::Instruction& last) {
    const ir::BlockIds& successors = function_[id].successors;
    switch (last.op) {
      case Op::Branch:
        return emit_branch(id, last);
      case Op::Switch:
        return emit_switch(id, last);
      case Op::Return: {
        Transfers results;
        for (const Value result : last.operands)
          results.push_back({bytecode::word_register(std::ssize(results)), result});
        emit_transfers(results);
        return assembler_.add({.opcode = Opcode::Return,
                               .b = static_cast<int32_t>(results.size()),
                               .w = code_->own_local_bytes});
      }
      case Op::Unreachable:
        return assembler_.add({Opcode::Unreachable});
      default:
        return take_edge(id, successors[0], true);
    }
  }

  // The conditional jump is for the edge that has no moves to make, and does not lead to the next
  // block.
  void emit_branch(BlockId id, const ir::Instruction& branch) {
    BlockId taken = function_[id].successors[0], other = function_[id].successors[1];
    ir::Condition condition = branch.condition;
    if (!transfers_on(id, taken).empty() || (taken == next_ && transfers_on(id, other).empty())) {
      std::swap(taken, other);
      condition = bytecode::opposite(condition);
    }
    const bool has_moves = !transfers_on(id, taken).empty();
    const Assembler::Label target = has_moves ? assembler_.new_label() : labels_[taken];
    assembler_.add_jump(
        selector_.conditional_jump(condition, branch.operands[0], branch.operands[1]), target);
    take_edge(id, other, !has_moves);
    if (!has_moves) return;
    assembler_.bind(target);
    take_edge(id, taken, true);
  }

  void emit_switch(BlockId id, const ir::Instruction& last) {
    const ir::BlockIds& successors = function_[id].successors;
    const std::vector<uint32_t>& table = function_.jump_tables[last.number];
    std::vector<Assembler::Label> targets;
    for (const BlockId successor : successors) {
      targets.push_back(function_.phis_of(successor).empty() ? labels_[successor]
                                                             : assembler_.new_label());
    }
    assembler_.add({.opcode = Opcode::JumpTable,
                    .a = selector_.read(last.operands[0], 0),
                    .b = static_cast<int32_t>(table.size() - 1)});
    for (const uint32_t entry : table) assembler_.add_jump({Opcode::Jump}, targets[entry]);
    for (size_t i = 0; i < successors.size(); ++i) {
      if (targets[i] == labels_[successors[i]]) continue;
      assembler_.bind(targets[i]);
      take_edge(id, successors[i], false);
    }
  }

  // Values, each with the register that it must get to.
  using Transfers = std::vector<std::pair<int32_t, Value>>;

  Transfers transfers_on(BlockId from, BlockId to) const {
    Transfers transfers;
    const std::span<const Value> phis = function_.phis_of(to);
    const size_t position = phis.empty() ? 0 : function_[to].position_of(from);
    for (const Value phi : phis) {
      const Value source = function_[phi].operands[position];
      if (registers_.of(source) != registers_.of(phi))
        transfers.emplace_back(registers_.of(phi), source);
    }
    return transfers;
  }

  void take_edge(BlockId from, BlockId to, bool may_fall_through) {
    emit_transfers(transfers_on(from, to));
    if (to != next_ || !may_fall_through) assembler_.add_jump({Opcode::Jump}, labels_[to]);
  }

  void emit_transfers(const Transfers& transfers) {
    std::vector<ir::Move<int32_t>> moves;
    for (const auto& [reg, value] : transfers) {
      if (!function_.constant_of(value)) moves.push_back({reg, registers_.of(value)});
    }
    ir::order_moves(std::move(moves), registers_.frame().spare_register(0),
                    [&](int32_t to, int32_t from) {
                      assembler_.add({.opcode = Opcode::Move, .a = to, .b = from});
                    });
    for (const auto& [reg, value] : transfers) {
      if (function_.constant_of(value)) selector_.move(reg, value);
    }
  }

  const ir::Function& function_;
  const ir::ControlFlow flow_;
  const BytecodeRegisters registers_;
  std::unique_ptr<bytecode::Code> code_ = std::make_unique<bytecode::Code>();
  Assembler assembler_{*code_};
  InlinedArgumentLocator arguments_{function_, registers_};
  InstructionSelector selector_;
  ir::Table<BlockId, Assembler::Label> labels_;
  BlockId next_{};
};

}  // namespace

EmittedBytecode emit_bytecode(const ir::Function& function, const runtime::Type* pointer_type,
                              bytecode::CodeRegion& region) {
  return BlockEmitter(function, pointer_type).run(region);
}

}  // namespace minigo::compiler
