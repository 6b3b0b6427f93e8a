#include "compiler/backend/x64/allocator.h"

#include "compiler/backend/x64/block_starts.h"
#include "compiler/ir/builder.h"

namespace minigo::x64 {
namespace {

using ir::BlockId;
using ir::Op;
using ir::Value;

class Allocator {
 public:
  Allocator(const ir::Function& function, const ir::ControlFlow& flow, const ir::Liveness& liveness)
      : function_(function),
        flow_(flow),
        liveness_(liveness),
        next_use_(function, flow, liveness),
        at_end_(function.block_count()),
        starts_(function, flow, liveness, next_use_, at_end_),
        hints_(function.value_count(), kNoRegister) {
    allocation_.placements.grow(function.value_count());
    allocation_.is_spilled.grow(function.value_count());
    allocation_.edges.grow(function.block_count());
    allocation_.at_start.grow(function.block_count());
  }

  Allocation run() {
    for (const BlockId block : flow_.order()) note_preferences(block);
    for (const BlockId block : flow_.order()) allocate_block(block);
    for (const BlockId block : flow_.order()) {
      for (const BlockId successor : function_[block].successors) {
        const Moves& moves = allocation_.edges[block].emplace_back(
            starts_.moves_on_edge(block, successor, allocation_.at_start[successor]));
        note_spills(moves);
      }
    }
    return std::move(allocation_);
  }

 private:
  void note_preferences(BlockId block) {
    for (const Value user :
         function_[block].is_cold ? std::span<const Value>() : function_[block].instructions) {
      const ir::Values& operands = function_[user].operands;
      for (size_t i = 0; i < operands.size(); ++i) {
        if (hints_[operands[i]] == kNoRegister)
          hints_[operands[i]] = preferred_register(function_, function_[user], i);
      }
    }
  }

  // What flows into a Phi that has a register would best be computed there.
  void hint_sources(Value phi, Register reg, int depth) {
    for (const Value source : function_[phi].operands) {
      if (hints_[source] == reg) continue;
      hints_[source] = reg;
      const ir::Instruction& instruction = function_[source];
      if (instruction.op == Op::Phi && depth > 0) hint_sources(source, reg, depth - 1);
    }
  }

  void note_spills(const Moves& moves) {
    for (const Move& move : moves) {
      for (const Location& place : {move.to, move.from}) {
        if (place.kind == Location::Kind::Spilled)
          allocation_.is_spilled[static_cast<Value>(place.number)] = true;
      }
    }
  }

  void allocate_block(BlockId block) {
    constexpr int kDeepestHint = 3;
    block_ = block;
    registers_ = allocation_.at_start[block] = starts_.choose(block);
    for (const Value phi : function_.phis_of(block)) {
      if (const Register reg = registers_.find(phi); reg != kNoRegister)
        hint_sources(phi, reg, kDeepestHint);
    }
    // A loop that is preempted puts everything in the frame.
    for_each_register(flow_.starts_cycle(block) ? registers_.used() : 0,
                      [&](Register reg) { allocation_.is_spilled[registers_.holder(reg)] = true; });
    for (const Value value : function_[block].instructions) {
      if (function_[value].op != Op::Phi) allocate(value);
    }
    at_end_[block] = registers_;
  }

  void allocate(Value value) {
    const ir::Instruction& instruction = function_[value];
    Placement& placement = allocation_.placements[value];
    point_ = liveness_.point_of(value);
    moves_ = &placement.before;
    in_use_ = 0;
    const std::span<const Value> operands =
        instruction.op == Op::Result ? std::span<const Value>() : instruction.operands;
    for (const Value operand : operands) {
      if (const Register reg = registers_.find(operand); reg != kNoRegister) in_use_ |= set_of(reg);
    }
    for (size_t i = 0; i < operands.size(); ++i) {
      placement.operands.push_back(place_operand(operands[i], need_of(function_, instruction, i)));
    }
    const RegisterSet clobbered = clobbered_by(function_, instruction);
    free_dead_operands();
    for_each_register(clobbered & registers_.used(), [&](Register reg) { vacate(reg, clobbered); });
    if (instruction.type != ir::Type::None) placement.result = place_result(value, placement);
    note_spills(placement.before);
  }

  Location place_operand(Value operand, Need need) {
    const Location present = location_of(function_, registers_, operand);
    if (present.is_register() || need == Need::AsItLies) return present;
    const RegisterSet kind = registers_for(function_[operand].type);
    if (present.is_constant()) {
      if (need == Need::Anywhere ||
          (need == Need::RegisterOrImmediate && ir::fits_int32(present.number)))
        return present;
    } else if (need == Need::Anywhere) {
      const bool is_worth_loading = (kind & ~registers_.used() & ~in_use_) != 0 &&
                                    next_use_.distance(operand, block_, point_ + 1) <
                                        next_use_.next_safe_point(point_) - point_;
      if (!is_worth_loading) return present;
    }
    const Register reg = take_register(operand, kind & ~in_use_,
                                       present.is_constant() ? kNoRegister : hints_[operand]);
    moves_->push_back({Location::in(reg), present});
    registers_.put(reg, operand, true);
    in_use_ |= set_of(reg);
    return Location::in(reg);
  }

  void free_dead_operands() {
    for_each_register(in_use_, [&](Register reg) {
      if (!liveness_.is_live_at(registers_.holder(reg), point_)) registers_.free(reg);
    });
  }

  void spill(Register reg) {
    if (!registers_.is_saved(reg))
      moves_->push_back({Location::spilled(registers_.holder(reg)), Location::in(reg)});
    registers_.free(reg);
  }

  // Moves a value out of harm's way, to another register if one is free.
  void vacate(Register reg, RegisterSet clobbered) {
    const Value value = registers_.holder(reg);
    const RegisterSet free =
        registers_for(function_[value].type) & ~(registers_.used() | clobbered | in_use_);
    if (free == 0) return spill(reg);
    moves_->push_back({Location::in(first_in(free)), Location::in(reg)});
    registers_.put(first_in(free), value, registers_.is_saved(reg));
    registers_.free(reg);
  }

  Register take_register(Value value, RegisterSet allowed, Register hint) {
    RegisterSet free = allowed & ~registers_.used();
    if (free == 0) {
      Register victim = kNoRegister;
      uint64_t furthest = 0;
      for_each_register(allowed, [&](Register reg) {
        // One that is saved already costs no store.
        const uint64_t distance =
            uint64_t{next_use_.distance(registers_.holder(reg), block_, point_ + 1)} *
            (registers_.is_saved(reg) ? 3 : 2);
        if (distance >= furthest) std::tie(victim, furthest) = std::pair(reg, distance);
      });
      spill(victim);
      return victim;
    }
    const RegisterSet kept = free & kKeptByOperations;
    if (kept != 0 && outlives_operation(value))
      return hint != kNoRegister && (kept & set_of(hint)) != 0 ? hint : first_in(kept);
    if (hint != kNoRegister && (free & set_of(hint)) != 0) return hint;
    return first_in(free != kept ? free & ~kept : free);
  }

  bool outlives_operation(Value value) const {
    const ir::Point operation = next_use_.next_operation(point_ + 1);
    return operation < next_use_.next_safe_point(point_ + 1) &&
           liveness_.is_live_at(value, operation);
  }

  Location place_result(Value value, const Placement& placement) {
    const ir::Instruction& instruction = function_[value];
    if (instruction.op == Op::Parameter && instruction.number >= bytecode::kRegisterWords) {
      allocation_.is_spilled[value] = true;
      return Location::spilled(value);
    }
    Register reg = result_register(function_, instruction);
    if (reg == kNoRegister) {
      const RegisterSet kind = registers_for(instruction.type);
      const auto is_free = [&](Register candidate) {
        return candidate != kNoRegister && (set_of(candidate) & kind & ~registers_.used()) != 0;
      };
      // Most instructions overwrite their first operand.
      Register hint = hints_[value];
      for (const Location& operand : placement.operands) {
        if (!is_free(hint) && operand.is_register()) hint = operand.reg();
        if (!ir::commutes(instruction.op) && instruction.op != Op::Select) break;
      }
      reg = take_register(value, kind, hint);
    }
    if (!liveness_.uses_of(value).empty()) registers_.put(reg, value, false);
    return Location::in(reg);
  }

  const ir::Function& function_;
  const ir::ControlFlow& flow_;
  const ir::Liveness& liveness_;
  const NextUse next_use_;
  ir::Table<BlockId, RegisterFile> at_end_;
  const BlockStarts starts_;
  ir::Table<Value, Register> hints_;
  Allocation allocation_;

  // Of the present instruction.
  BlockId block_{};
  ir::Point point_ = 0;
  RegisterFile registers_;
  RegisterSet in_use_ = 0;  // By its operands.
  Moves* moves_ = nullptr;
};

}  // namespace

Allocation allocate_registers(const ir::Function& function, const ir::ControlFlow& flow,
                              const ir::Liveness& liveness) {
  return Allocator(function, flow, liveness).run();
}

}  // namespace minigo::x64
