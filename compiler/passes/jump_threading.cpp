// An inlined function that returns a bool or an error leaves a block that only merges its results
// and tests one of them. A path that brings a constant there need not make the test.
#include <algorithm>

#include "compiler/passes/passes.h"
#include "compiler/passes/rewriting.h"

namespace minigo::passes {
namespace {

class JumpThreading {
 public:
  explicit JumpThreading(ir::Function& function)
      : function_(function), code_(function), variables_(function.value_count()) {}

  bool run() {
    const ir::ControlFlow flow(function_);
    std::vector<Shortcut> shortcuts;
    ir::Table<BlockId, bool> is_involved(function_.block_count());
    for (const BlockId block : flow.order()) {
      // Going around the header of a loop would give that loop a second way in.
      if (!flow.starts_cycle(block) && only_tests(block)) find_shortcuts(block, shortcuts);
    }
    if (shortcuts.empty()) return false;
    for (const Shortcut& shortcut : shortcuts) {
      for (const BlockId block : {shortcut.around, shortcut.to}) is_involved[block] = true;
    }
    demote_phis(flow, is_involved);
    for (const Shortcut& shortcut : shortcuts) take(shortcut);
    build_ssa(function_);
    return true;
  }

 private:
  struct Shortcut {
    BlockId around, to;
    size_t position, exit;  // Of its edges, among the predecessors and the successors of `around`.
  };

  bool only_tests(BlockId block) const {
    const size_t phis = function_.phis_of(block).size();
    return phis != 0 && function_[block].instructions.size() == phis + 1 &&
           function_[function_[block].last()].op == Op::Branch;
  }

  void find_shortcuts(BlockId id, std::vector<Shortcut>& shortcuts) const {
    const ir::Block& block = function_[id];
    const ir::Test test = test_of(function_[block.last()]);
    const Instruction& phi = function_[test.x];
    const std::optional<int64_t> y = function_.constant_of(test.y);
    if (phi.op != Op::Phi || phi.block != id || !y) return;
    for (size_t i = 0; i < block.predecessors.size(); ++i) {
      const std::optional<int64_t> x = function_.constant_of(phi.operands[i]);
      if (!x) continue;
      const size_t exit = bytecode::holds(test.condition, *x, *y) ? 0 : 1;
      shortcuts.push_back({id, block.successors[exit], i, exit});
    }
  }

  // Turns the Phis of those blocks into variables, which are set in a new block on each edge. Edges
  // can then be moved freely, and building SSA form again mends what that breaks.
  void demote_phis(const ir::ControlFlow& flow, const ir::Table<BlockId, bool>& is_involved) {
    for (const BlockId block : flow.order()) {
      if (!is_involved[block]) continue;
      const std::span<const Value> in_place = function_.phis_of(block);
      const std::vector<Value> phis(in_place.begin(), in_place.end());
      for (const Value phi : phis) variables_[phi] = function_.add_variable(function_[phi].type);
      for (size_t i = 0; i < function_[block].predecessors.size(); ++i) {
        const BlockId edge = function_.split_edge(function_[block].predecessors[i], block);
        rewrite_block(code_, edge, [&](Value, const Instruction&) {
          for (const Value phi : phis) code_.set(*variables_[phi], function_[phi].operands[i]);
          return true;
        });
      }
      std::vector<Value>& instructions = function_[block].instructions;
      instructions.erase(instructions.begin(), instructions.begin() + std::ssize(phis));
    }
    for (const BlockId block : reverse_postorder(function_)) read_variables_in(block);
  }

  // The Phis of a successor use their operands at the end of this block. In the block on an edge,
  // every variable is read before any is set.
  void read_variables_in(BlockId block) {
    const auto read = [&](Value& operand) {
      if (variables_.covers(operand) && variables_[operand])
        operand = code_.get(*variables_[operand]);
    };
    bool has_read_for_sets = false;
    const std::vector<Value> instructions = function_[block].instructions;
    rewrite_block(code_, block, [&](Value, Instruction& instruction) {
      if (instruction.op == Op::SetVariable && !std::exchange(has_read_for_sets, true)) {
        for (const Value set : instructions) std::ranges::for_each(function_[set].operands, read);
      }
      if (instruction.op != Op::Phi) std::ranges::for_each(instruction.operands, read);
      if (instruction.effect() != ir::Effect::Ends) return true;
      for (const BlockId successor : function_[block].successors) {
        const size_t position = function_[successor].position_of(block);
        const std::span<const Value> in_place = function_.phis_of(successor);
        for (const Value phi : std::vector(in_place.begin(), in_place.end()))
          read(function_[phi].operands[position]);
      }
      return true;
    });
  }

  // Both edges now have blocks of their own, and the one that leaves has no Phis.
  void take(const Shortcut& shortcut) {
    const BlockId entering = entering_block(shortcut),
                  leaving = function_[shortcut.around].successors[shortcut.exit];
    function_.remove_edge(entering, shortcut.around);
    function_.add_edge(entering, leaving);
    ++taken_[shortcut.around];
  }

  BlockId entering_block(const Shortcut& shortcut) {
    return function_[shortcut.around].predecessors[shortcut.position - taken_[shortcut.around]];
  }

  ir::Function& function_;
  ir::Builder code_;
  ir::Table<Value, std::optional<ir::Variable>> variables_;
  std::map<BlockId, size_t> taken_;  // How many predecessors each block has lost.
};

// An empty block that leads on to one with no Phis only costs a jump.
void skip_empty_blocks(ir::Function& function) {
  for (const BlockId id : reverse_postorder(function)) {
    const ir::Block& block = function[id];
    if (block.instructions.size() != 1 || function[block.last()].op != Op::Jump) continue;
    const BlockId target = block.successors[0];
    if (target == id || !function.phis_of(target).empty()) continue;
    for (const BlockId from : ir::BlockIds(block.predecessors)) {
      ir::BlockIds& exits = function[from].successors;
      if (from == BlockId::Entry || std::ranges::count(exits, target) != 0) continue;
      *std::ranges::find(exits, id) = target;
      function[target].predecessors.push_back(from);
      ir::BlockIds& entries = function[id].predecessors;
      entries.erase(std::ranges::find(entries, from));
    }
  }
}

}  // namespace

void thread_jumps(ir::Function& function) {
  constexpr int kRounds = 3;
  for (int round = 0; round < kRounds && JumpThreading(function).run(); ++round) {
  }
  skip_empty_blocks(function);
  tidy(function);
}

}  // namespace minigo::passes
