// Below a branch or a check, its condition is known to hold. With what is plain about the counters
// of loops, that settles most bounds checks.
#include "compiler/passes/algebra.h"
#include "compiler/passes/facts.h"
#include "compiler/passes/passes.h"
#include "compiler/passes/rewriting.h"

namespace minigo::passes {
namespace {

class Prover {
 public:
  explicit Prover(ir::Function& function)
      : function_(function), flow_(function), code_(function), facts_(function) {}

  void run() {
    std::vector<size_t> marks;
    flow_.walk_dominator_tree(
        [&](BlockId block) {
          marks.push_back(facts_.mark());
          learn_from_edge(block);
          rewrite_block(code_, block,
                        [this](Value value, Instruction& each) { return keep(value, each); });
        },
        [&](BlockId) {
          facts_.forget_since(marks.back());
          marks.pop_back();
        });
    // The walk needed the graph as it was.
    for (const auto& [block, successor] : settled_) function_.keep_only_successor(block, successor);
  }

 private:
  void learn_from_edge(BlockId block) {
    if (function_[block].predecessors.size() != 1) return;
    const ir::Block& from = function_[function_[block].predecessors[0]];
    const Instruction& branch = function_[from.last()];
    if (branch.op == Op::Branch)
      facts_.learn(from.successors[0] == block ? test_of(branch) : !test_of(branch));
  }

  bool keep(Value value, Instruction& instruction) {
    if (instruction.op == Op::Check) return keep_check(instruction);
    if (instruction.op == Op::Branch) {
      if (const std::optional<bool> holds = facts_.decide(test_of(instruction))) {
        settled_.emplace_back(code_.block(), function_[code_.block()].successors[*holds ? 0 : 1]);
      }
      return true;
    }
    if (!keep_unless_replaced(function_, value, proven_value(instruction))) return false;
    const Interval interval = facts_.intervals().visit(value);
    if (instruction.op == Op::Phi) learn_about_counter(value);
    if (instruction.op == Op::Subtract) learn_about_difference(value, instruction);
    const bool is_known = interval.is_single() && instruction.effect() == ir::Effect::Pure;
    return keep_unless_replaced(function_, value,
                                is_known ? code_.integer(interval.min) : Value::None);
  }

  bool keep_check(const Instruction& check) {
    const ir::Test test = test_of(check);
    // Whatever an index or a bound is compared with is a length, or has been checked against one.
    if (check.condition != Condition::NotEqual) facts_.narrow(test.y, {0, INT64_MAX});
    if (facts_.decide(test) == true || is_known_non_nil(check)) return false;
    facts_.learn(test);
    return true;
  }

  // Intervals cannot say that a number is not zero, so this looks for a test just above.
  bool is_known_non_nil(const Instruction& check) const {
    constexpr int kFurthest = 8;
    if (check.condition != Condition::NotEqual) return false;
    BlockId block = code_.block();
    for (int steps = 0; steps < kFurthest && block != BlockId::Entry;
         ++steps, block = flow_.dominator(block)) {
      if (function_[block].predecessors.size() != 1) continue;
      const ir::Block& from = function_[flow_.dominator(block)];
      const Instruction& branch = function_[from.last()];
      if (branch.op != Op::Branch || branch.operands != check.operands) continue;
      const ir::Test taken = from.successors[0] == block ? test_of(branch) : !test_of(branch);
      if (taken.condition == Condition::NotEqual) return true;
    }
    return false;
  }

  Value proven_value(Instruction& instruction) {
    if (ir::is_binary(instruction.op) || ir::is_unary(instruction.op)) {
      return simplify_arithmetic(function_, facts_.intervals(), instruction);
    }
    if (instruction.op != Op::Select && instruction.op != Op::Compare) return Value::None;
    const std::optional<bool> holds = facts_.decide(test_of(instruction));
    if (!holds) return Value::None;
    return instruction.op == Op::Select ? instruction.operands[*holds ? 2 : 3]
                                        : code_.integer(*holds ? 1 : 0);
  }

  // The length of s[i:] is not negative, since i has been checked.
  void learn_about_difference(Value value, const Instruction& difference) {
    const Value x = difference.operands[0], y = difference.operands[1];
    if (!facts_.intervals().of(y).is_natural() ||
        facts_.decide({Condition::LessEqual, y, x}) != true)
      return;
    const bool is_positive = facts_.decide({Condition::Less, y, x}) == true;
    facts_.narrow(value, {is_positive ? 1 : 0, facts_.intervals().of(x).max});
  }

  // A counter that only goes one way stays on one side of its first value, unless it wraps around.
  // The test in the loop's header rules that out.
  void learn_about_counter(Value counter) {
    const ir::Loop* loop = flow_.loop_of(code_.block());
    const ir::Values& operands = function_[counter].operands;
    if (loop == nullptr || loop->header != code_.block() || operands.size() != 2) return;
    const size_t back = flow_.contains(*loop, function_[loop->header].predecessors[0]) ? 0 : 1;
    if (flow_.contains(*loop, function_[loop->header].predecessors[1 - back])) return;
    const Instruction* step = &function_[function_.resolve(operands[back])];
    Interval room;
    if (ir::is_extension(step->op)) {
      room = Interval::of(ir::width_of_extension(step->op));
      step = &function_[function_.resolve(step->operands[0])];
    }
    if (step->op != Op::Add || step->operands[0] != counter ||
        !function_.constant_of(step->operands[1]))
      return;
    const int64_t stride = function_[step->operands[1]].number;

    const std::optional<Interval> tested = interval_when_looping(*loop, counter, room);
    const std::optional<Interval> next = tested ? tested->plus({stride, stride}) : std::nullopt;
    const Value first = operands[1 - back];
    if (!next || !next->is_within(room) || !facts_.intervals().of(first).is_within(room)) return;
    facts_.learn({stride > 0 ? Condition::GreaterEqual : Condition::LessEqual, counter, first});
    facts_.narrow(counter, facts_.intervals().of(first).joined(*next));
  }

  // What the header's test says of `counter` in every iteration that gets past it.
  std::optional<Interval> interval_when_looping(const ir::Loop& loop, Value counter,
                                                Interval room) {
    const ir::Block& header = function_[loop.header];
    const Instruction& branch = function_[last_of_header_[loop.header]];
    if (branch.op != Op::Branch ||
        flow_.contains(loop, header.successors[0]) == flow_.contains(loop, header.successors[1])) {
      return std::nullopt;
    }
    ir::Test test = flow_.contains(loop, header.successors[0]) ? test_of(branch) : !test_of(branch);
    test = {test.condition, function_.resolve(test.x), function_.resolve(test.y)};
    const size_t mark = facts_.mark();
    facts_.narrow(counter, room);
    facts_.learn(test);
    const Interval interval = facts_.intervals().of(counter);
    facts_.forget_since(mark);
    return interval;
  }

  // A block's list of instructions is taken apart while it is visited.
  ir::Table<BlockId, Value> last_instructions() const {
    ir::Table<BlockId, Value> last(function_.block_count());
    for (const BlockId block : flow_.order()) last[block] = function_[block].last();
    return last;
  }

  ir::Function& function_;
  const ir::ControlFlow flow_;
  const ir::Table<BlockId, Value> last_of_header_ = last_instructions();
  ir::Builder code_;
  Facts facts_;
  std::vector<std::pair<BlockId, BlockId>> settled_;  // Branches, with the way that each must go.
};

}  // namespace

void remove_proven_checks(ir::Function& function) {
  Prover(function).run();
  tidy(function);
}

}  // namespace minigo::passes
