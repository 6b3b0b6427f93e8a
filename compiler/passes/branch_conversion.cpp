// A Select costs a cycle or two, where a branch that is hard to predict costs twenty. But it makes
// what follows wait for the test, so it is not used to choose what a load will read.
#include <algorithm>

#include "compiler/passes/passes.h"
#include "compiler/passes/rewriting.h"

namespace minigo::passes {
namespace {

constexpr size_t kMostSpeculated = 2;  // On each side.
constexpr size_t kMostSelects = 2;

ir::Table<Value, bool> find_load_addresses(const ir::Function& function) {
  ir::Table<Value, bool> feeds_load(function.value_count());
  std::vector<Value> pending;
  for_each_instruction(function, [&](Value value, const Instruction& instruction) {
    if (instruction.op == Op::Load) pending.push_back(value);
  });
  while (!pending.empty()) {
    const Instruction& user = function[pending.back()];
    pending.pop_back();
    for (const Value operand : user.operands) {
      if (feeds_load[operand]) continue;
      feeds_load[operand] = true;
      if (function[operand].effect() == ir::Effect::Pure || function[operand].op == Op::Phi)
        pending.push_back(operand);
    }
  }
  return feeds_load;
}

class BranchConversion {
 public:
  explicit BranchConversion(ir::Function& function)
      : function_(function), code_(function), feeds_load_(find_load_addresses(function)) {}

  bool run() {
    bool changed = false;
    for (const BlockId block : reverse_postorder(function_)) changed |= convert(block);
    return changed;
  }

 private:
  // Whether `arm` is a few cheap instructions that only `fork` leads to.
  bool is_short_arm(BlockId arm) const {
    const ir::Block& block = function_[arm];
    if (block.is_cold || block.predecessors.size() != 1 || block.successors.size() != 1 ||
        block.instructions.size() > kMostSpeculated + 1) {
      return false;
    }
    return std::all_of(block.instructions.begin(), block.instructions.end() - 1, [&](Value value) {
      return function_[value].effect() == ir::Effect::Pure && !ir::is_float(function_[value].type);
    });
  }

  bool convert(BlockId fork) {
    const Instruction& branch = function_[function_[fork].last()];
    if (branch.op != Op::Branch || bytecode::compares_floats(branch.condition)) return false;
    // The last block of each path before the two meet.
    BlockId ends[2], joins[2];
    for (size_t side = 0; side < 2; ++side) {
      const BlockId next = function_[fork].successors[side];
      ends[side] = is_short_arm(next) ? next : fork;
      joins[side] = ends[side] == fork ? next : function_[next].successors[0];
    }
    const BlockId join = joins[0];
    if (join != joins[1] || join == fork) return false;
    const size_t positions[] = {function_[join].position_of(ends[0]),
                                function_[join].position_of(ends[1])};
    std::vector<Value> choices;
    for (const Value phi : function_.phis_of(join)) {
      const Instruction& choice = function_[phi];
      if (choice.operands[positions[0]] == choice.operands[positions[1]]) continue;
      if (ir::is_float(choice.type) || feeds_load_[phi]) return false;
      choices.push_back(phi);
    }
    if (choices.size() > kMostSelects) return false;

    const ir::Test test = test_of(branch);
    rewrite_block(code_, fork, [&](Value, const Instruction& instruction) {
      if (instruction.op != Op::Branch) return true;
      for (const BlockId arm : ends) {
        if (arm != fork) move_body_here(arm);
      }
      for (const Value phi : choices) {
        ir::Values& operands = function_[phi].operands;
        operands[positions[0]] = operands[positions[1]] =
            code_.select(test, operands[positions[0]], operands[positions[1]]);
      }
      return true;
    });
    function_.keep_only_successor(fork, function_[fork].successors[0]);
    return true;
  }

  void move_body_here(BlockId arm) {
    std::vector<Value>& instructions = function_[arm].instructions;
    std::for_each(instructions.begin(), instructions.end() - 1,
                  [&](Value value) { code_.append(value); });
    instructions.erase(instructions.begin(), instructions.end() - 1);
  }

  ir::Function& function_;
  ir::Builder code_;
  const ir::Table<Value, bool> feeds_load_;
};

}  // namespace

void convert_branches(ir::Function& function) {
  constexpr int kRounds = 2;
  for (int round = 0; round < kRounds && BranchConversion(function).run(); ++round) tidy(function);
}

}  // namespace minigo::passes
