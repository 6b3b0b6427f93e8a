#include "compiler/backend/x64/block_starts.h"

#include <algorithm>

namespace minigo::x64 {
namespace {

using ir::BlockId;
using ir::Value;

// Of each kind, for what a loop computes on its way.
constexpr int kLeftForTemporaries = 2;
// A value that the loop does not use keeps its register only if this many more are free.
constexpr int kLeftByIdleValues = 5;

}  // namespace

Location location_of(const ir::Function& function, const RegisterFile& registers, Value value) {
  if (const std::optional<int64_t> bits = function.constant_of(value))
    return Location::constant(*bits);
  const Register reg = registers.find(value);
  return reg != kNoRegister ? Location::in(reg) : Location::spilled(value);
}

bool BlockStarts::is_earlier(BlockId predecessor, BlockId block) const {
  return flow_.position(predecessor) < flow_.position(block);
}

// The one whose edge should need no moves: a hot one, with as much in registers as may be.
BlockId BlockStarts::model_predecessor(BlockId block) const {
  return std::ranges::max(function_[block].predecessors, {}, [&](BlockId from) {
    return std::tuple(is_earlier(from, block), !function_[from].is_cold,
                      std::popcount(at_end_[from].used()));
  });
}

RegisterFile BlockStarts::choose(BlockId block) const {
  if (block == BlockId::Entry) return {};
  const BlockId model = model_predecessor(block);
  const ir::Loop* loop = flow_.loop_of(block);
  if (loop != nullptr && loop->header == block) return at_header(*loop, model);
  if (function_[block].predecessors.size() > 1) return at_join(block, model);
  RegisterFile registers = at_end_[model];
  for_each_register(registers.used(), [&](Register reg) {
    if (!liveness_.is_live_at(registers.holder(reg), liveness_.start_of(block)))
      registers.free(reg);
  });
  return registers;
}

std::vector<BlockStarts::Candidate> BlockStarts::candidates_from(BlockId model,
                                                                 BlockId block) const {
  const ir::Point start = liveness_.start_of(block);
  const RegisterFile& before = at_end_[model];
  std::vector<Candidate> candidates;
  for_each_register(before.used(), [&](Register reg) {
    const Value value = before.holder(reg);
    if (liveness_.is_live_at(value, start))
      candidates.push_back({value, reg, next_use_.distance(value, block, start), false});
  });
  const size_t position = function_[block].position_of(model);
  for (const Value phi : function_.phis_of(block)) {
    candidates.push_back({phi, before.find(function_[phi].operands[position]),
                          next_use_.distance(phi, block, start), true});
  }
  return candidates;
}

// The nearest uses get registers. Each keeps the one that it has if it can.
RegisterFile BlockStarts::seat(std::vector<Candidate> candidates, int left_free,
                               RegisterSet preferred) const {
  std::ranges::stable_sort(candidates, {}, &Candidate::distance);
  int room[] = {std::popcount(kGeneralRegisters), std::popcount(kVectorRegisters)};
  std::erase_if(candidates, [&](const Candidate& each) {
    int& left = room[ir::is_float(function_[each.value].type) ? 1 : 0];
    const bool is_idle = left_free != 0 && each.distance >= NextUse::kAfterLoop;
    if (left <= (is_idle ? kLeftByIdleValues : left_free)) return true;
    --left;
    return false;
  });

  RegisterFile registers;
  const auto stays = [&](const Candidate& each) {
    const RegisterSet kind = registers_for(function_[each.value].type);
    const RegisterSet allowed = (kind & preferred) != 0 ? kind & preferred : kind;
    if (each.present == kNoRegister || (set_of(each.present) & allowed & ~registers.used()) == 0)
      return false;
    registers.put(each.present, each.value, false);
    return true;
  };
  std::erase_if(candidates, [&](const Candidate& each) { return !each.is_phi && stays(each); });
  std::erase_if(candidates, stays);
  for (const Candidate& each : candidates) {
    const RegisterSet free = registers_for(function_[each.value].type) & ~registers.used();
    registers.put(first_in((free & preferred) != 0 ? free & preferred : free), each.value, false);
  }
  return registers;
}

RegisterFile BlockStarts::at_join(BlockId block, BlockId model) const {
  const ir::BlockIds& predecessors = function_[block].predecessors;
  const auto is_in_frame_after = [&](BlockId from, Value value) {
    const Register reg = at_end_[from].find(value);
    return is_earlier(from, block) && (reg == kNoRegister || at_end_[from].is_saved(reg));
  };
  const ir::Point start = liveness_.start_of(block);
  const uint32_t until_call = next_use_.next_safe_point(start) - start;
  std::vector<Candidate> candidates = candidates_from(model, block);
  // It is not worth loading on one path what the next call will push out again unused.
  std::erase_if(candidates, [&](const Candidate& each) {
    return !each.is_phi && each.distance > until_call &&
           std::ranges::any_of(predecessors, [&](BlockId from) {
             return !function_[from].is_cold && at_end_[from].find(each.value) == kNoRegister;
           });
  });
  RegisterFile registers = seat(std::move(candidates), 0, kAllRegisters);
  for_each_register(registers.used(), [&](Register reg) {
    const Value value = registers.holder(reg);
    const auto has_copy = [&](BlockId from) {
      return function_[from].is_cold && from != model ? true : is_in_frame_after(from, value);
    };
    registers.set_saved(
        reg, function_[value].block != block && std::ranges::all_of(predecessors, has_copy));
  });
  return registers;
}

// What the loop uses, and now lies in the frame.
void BlockStarts::add_loop_candidates(const ir::Loop& loop,
                                      std::vector<Candidate>& candidates) const {
  const ir::Point start = liveness_.start_of(loop.header);
  constexpr size_t kMostCandidates = 64;
  for (uint32_t i = flow_.position(loop.header);
       i < loop.end && candidates.size() < kMostCandidates; ++i) {
    if (function_[flow_.order()[i]].is_cold) continue;
    for (const Value user : function_[flow_.order()[i]].instructions) {
      if (function_[user].op == ir::Op::Phi) continue;
      for (const Value value : function_[user].operands) {
        if (!liveness_.is_live_at(value, start) ||
            std::ranges::count(candidates, value, &Candidate::value) != 0)
          continue;
        candidates.push_back(
            {value, kNoRegister, next_use_.distance(value, loop.header, start), false});
      }
    }
  }
}

RegisterFile BlockStarts::at_header(const ir::Loop& loop, BlockId model) const {
  const ir::Point start = liveness_.start_of(loop.header), end = next_use_.end_of(loop);
  const ir::Point call = next_use_.next_safe_point(start),
                  operation = next_use_.next_operation(start);
  std::vector<Candidate> candidates = candidates_from(model, loop.header);
  if (call >= end && operation >= end) add_loop_candidates(loop, candidates);
  // Whatever is in a register here must be loaded again after the loop's calls.
  if (call < end) {
    std::erase_if(candidates, [&](const Candidate& each) { return each.distance > call - start; });
  } else if (operation < end) {
    std::erase_if(candidates,
                  [](const Candidate& each) { return each.distance >= NextUse::kAfterLoop; });
  }
  // A Phi that is left in the frame costs a store as well as a load.
  for (Candidate& each : candidates) {
    if (each.is_phi && each.distance < NextUse::kAfterLoop) each.distance /= 4;
  }
  const bool is_crowded =
      std::ssize(candidates) > std::popcount(kGeneralRegisters) - kLeftByIdleValues;
  RegisterFile registers = seat(std::move(candidates), kLeftForTemporaries,
                                call >= end && operation < end ? kKeptByOperations : kAllRegisters);

  // What may be pushed out within the loop is better saved once, before it.
  const bool saves_invariants = is_crowded || std::min(call, operation) < end;
  for_each_register(registers.used(), [&](Register reg) {
    const Value value = registers.holder(reg);
    const Register before = at_end_[model].find(value);
    const bool has_copy = before == kNoRegister || at_end_[model].is_saved(before);
    registers.set_saved(reg,
                        function_[value].block != loop.header && (saves_invariants || has_copy));
  });
  return registers;
}

Moves BlockStarts::moves_on_edge(BlockId from, BlockId to, const RegisterFile& wanted) const {
  const RegisterFile& present = at_end_[from];
  const auto is_phi = [&](Value value) {
    return function_[value].op == ir::Op::Phi && function_[value].block == to;
  };
  Moves moves;
  for_each_register(present.used(), [&](Register reg) {
    const Value value = present.holder(reg);
    if (present.is_saved(reg) || is_phi(value) ||
        !liveness_.is_live_at(value, liveness_.start_of(to)))
      return;
    const Register next = wanted.find(value);
    if (next == kNoRegister || wanted.is_saved(next))
      moves.push_back({Location::spilled(value), Location::in(reg)});
  });
  for_each_register(wanted.used(), [&](Register reg) {
    const Value value = wanted.holder(reg);
    if (!is_phi(value))
      moves.push_back({Location::in(reg), location_of(function_, present, value)});
  });
  const size_t position = function_[to].position_of(from);
  for (const Value phi : function_.phis_of(to)) {
    moves.push_back({location_of(function_, wanted, phi),
                     location_of(function_, present, function_[phi].operands[position])});
  }
  return moves;
}

}  // namespace minigo::x64
