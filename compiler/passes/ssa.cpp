// The method of Cytron and others. A variable needs a Phi wherever the blocks that set it stop
// dominating. One walk of the dominator tree then knows each variable's latest value at each use.
#include "compiler/passes/passes.h"
#include "compiler/passes/rewriting.h"

namespace minigo::passes {
namespace {

using ir::Variable;

class SsaBuilder {
 public:
  explicit SsaBuilder(ir::Function& function)
      : function_(function),
        flow_(function),
        variables_(function.variables.size()),
        new_phis_(function.block_count()) {}

  void run() {
    find_definitions();
    place_phis();
    std::vector<size_t> marks;
    flow_.walk_dominator_tree(
        [&](BlockId block) {
          marks.push_back(overwritten_.size());
          rename(block);
        },
        [&](BlockId) {
          for (; overwritten_.size() > marks.back(); overwritten_.pop_back()) {
            variables_[overwritten_.back().first].latest = overwritten_.back().second;
          }
          marks.pop_back();
        });
    function_.variables.clear();
  }

 private:
  struct State {
    ir::BlockIds definitions;
    bool crosses_blocks = false;
    Value latest{};
  };

  static Variable variable_of(const Instruction& instruction) {
    return static_cast<Variable>(instruction.number);
  }

  void find_definitions() {
    for (const BlockId block : flow_.order()) {
      for (const Value value : function_[block].instructions) {
        const Instruction& instruction = function_[value];
        if (instruction.op != Op::GetVariable && instruction.op != Op::SetVariable) continue;
        State& state = variables_[variable_of(instruction)];
        if (!state.definitions.empty() && state.definitions.back() == block) continue;
        if (instruction.op == Op::SetVariable) state.definitions.push_back(block);
        state.crosses_blocks = state.crosses_blocks || instruction.op == Op::GetVariable;
      }
    }
  }

  // For each block, the joins that it leads to but does not dominate.
  ir::Table<BlockId, ir::BlockIds> dominance_frontiers() const {
    ir::Table<BlockId, ir::BlockIds> frontiers(function_.block_count());
    for (const BlockId join : flow_.order()) {
      for (BlockId block : function_[join].predecessors) {
        if (!flow_.is_reachable(block)) continue;
        for (; block != flow_.dominator(join); block = flow_.dominator(block)) {
          if (!frontiers[block].empty() && frontiers[block].back() == join) break;
          frontiers[block].push_back(join);
        }
      }
    }
    return frontiers;
  }

  void place_phis() {
    const ir::Table<BlockId, ir::BlockIds> frontiers = dominance_frontiers();
    for (size_t number = 0; number < function_.variables.size(); ++number) {
      const auto variable = static_cast<Variable>(number);
      const State& state = variables_[variable];
      // A variable is always set before it is read, so a lone definition dominates every use.
      if (!state.crosses_blocks || state.definitions.size() < 2) continue;
      for (ir::BlockIds pending = state.definitions; !pending.empty();) {
        const BlockId block = pending.back();
        pending.pop_back();
        for (const BlockId join : frontiers[block]) {
          if (add_phi(join, variable)) pending.push_back(join);
        }
      }
    }
  }

  // Until it is done, a new Phi has its variable as its number.
  bool add_phi(BlockId block, Variable variable) {
    std::vector<Value>& phis = new_phis_[block];
    if (!phis.empty() && variable_of(function_[phis.back()]) == variable) return false;
    const ir::Type type = function_.variables[static_cast<size_t>(variable)];
    phis.push_back(function_.add({.op = Op::Phi,
                                  .type = type,
                                  .origin = function_[function_[block].instructions[0]].origin,
                                  .block = block,
                                  .number = static_cast<int64_t>(variable),
                                  .operands = ir::Values(function_[block].predecessors.size(),
                                                         function_.constant(type, 0))}));
    return true;
  }

  void define(Variable variable, Value value) {
    overwritten_.emplace_back(variable, std::exchange(variables_[variable].latest, value));
  }

  Value latest(const Instruction& reader) {
    const Value value = variables_[variable_of(reader)].latest;
    return value != Value::None ? value : function_.constant(reader.type, 0);
  }

  void rename(BlockId block) {
    std::vector<Value> kept = new_phis_[block];
    for (const Value phi : kept) define(variable_of(function_[phi]), phi);
    for (const Value value : function_[block].instructions) {
      const Instruction& instruction = function_[value];
      if (instruction.op == Op::SetVariable) {
        define(variable_of(instruction), function_.resolve(instruction.operands[0]));
      } else if (instruction.op == Op::GetVariable) {
        function_.replace(value, latest(instruction));
      } else {
        kept.push_back(value);
      }
    }
    function_[block].instructions = std::move(kept);
    for (const BlockId successor : function_[block].successors) {
      if (new_phis_[successor].empty()) continue;
      const size_t position = function_[successor].position_of(block);
      for (const Value phi : new_phis_[successor])
        function_[phi].operands[position] = latest(function_[phi]);
    }
  }

  ir::Function& function_;
  const ir::ControlFlow flow_;
  ir::Table<Variable, State> variables_;
  ir::Table<BlockId, std::vector<Value>> new_phis_;
  std::vector<std::pair<Variable, Value>> overwritten_;  // To restore as the walk leaves a block.
};

}  // namespace

void build_ssa(ir::Function& function) {
  SsaBuilder(function).run();
  tidy(function);
}

}  // namespace minigo::passes
