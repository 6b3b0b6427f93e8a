// Each round inlines the calls that it can see, and then simplifies, which may show that a func
// value or an interface is a known one. Inlined instructions record the call that they stand in, so
// a traceback shows the same frames as if it had been made.
//
// Bytecode gets what escape analysis needs and little more. Machine code gets much more, but only
// of functions that have run.
#include <algorithm>

#include "compiler/passes/passes.h"
#include "compiler/passes/rewriting.h"

namespace minigo::passes {
namespace {

// The largest cost that is inlined in each case.
struct Limits {
  int anywhere;
  int in_loop;
  // A closure that is called where it is made has no other caller, and a function that is given one
  // is usually an iterator.
  int with_closure;
  // What a call of Go code counts as. Each may be inlined in its turn, so for bytecode it is high.
  int call;
  size_t growth;  // Of the caller, in all.
  int rounds;
};
constexpr Limits kBytecodeLimits{40, 40, 250, 21, 2000, 6};
constexpr Limits kMachineCodeLimits{70, 220, 250, 8, 2500, 4};

constexpr int kNodesPerCost = 3;  // A guess at how much source a body within a limit can have.
constexpr int kCostOfRuntimeCall = 8;
constexpr int kColdDiscount = 4;

int cost_of(const ir::Function& body, const Limits& limits) {
  int hot = 0, cold = 0;
  for_each_instruction(body, [&](Value, const Instruction& instruction) {
    const Op op = instruction.op;
    if (op == Op::Parameter || op == Op::Phi || op == Op::Result || op == Op::Jump ||
        op == Op::Start || instruction.has(ir::kForDebugger))
      return;
    (body[instruction.block].is_cold ? cold : hot) += op == Op::Call    ? limits.call
                                                      : ir::is_call(op) ? kCostOfRuntimeCall
                                                                        : 1;
  });
  return hot + cold / kColdDiscount;
}

// Copies one callee's body to the end of the block that `code` is building.
class BodyCopier {
 public:
  BodyCopier(ir::Builder& code, const ir::Function& body, const Instruction& call)
      : code_(code),
        function_(code.function()),
        body_(body),
        call_(call),
        first_origin_(static_cast<uint32_t>(function_.origins.size())),
        values_(body.value_count()),
        blocks_(body.block_count()) {}

  // Goes on in the block after the body, and returns the results.
  ir::Values run() {
    copy_origins();
    const std::vector<BlockId> order = reverse_postorder(body_);
    const bool is_cold = function_[code_.block()].is_cold;
    for (const BlockId block : order)
      blocks_[block] = function_.add_block(is_cold || body_[block].is_cold);
    after_ = function_.add_block(is_cold);
    code_.jump(blocks_[BlockId::Entry]);
    for (const ir::Type type : body_.results) {
      code_.set_block(after_);
      results_.push_back(code_.add({.op = Op::Phi, .type = type}));
    }
    for (const BlockId block : order) copy_instructions(block);
    for (const BlockId block : order) connect(block);
    code_.set_block(after_);
    return results_;
  }

 private:
  void copy_origins() {
    for (bytecode::Origin origin : body_.origins) {
      const bool is_outermost = origin.caller == bytecode::Origin::kNoCaller;
      origin.caller =
          static_cast<int32_t>(is_outermost ? call_.origin : first_origin_ + origin.caller);
      function_.origins.push_back(origin);
    }
  }

  void copy_instructions(BlockId block) {
    code_.set_block(blocks_[block]);
    for (const Value value : body_[block].instructions) {
      Instruction copy = body_[value];
      if (copy.op == Op::Parameter) {
        values_[value] = call_.operands[copy.number];
        continue;
      }
      if (copy.op == Op::Start) copy.op = Op::Jump;
      if (copy.op == Op::Switch) {
        function_.jump_tables.push_back(body_.jump_tables[copy.number]);
        copy.number = std::ssize(function_.jump_tables) - 1;
      }
      code_.set_origin(first_origin_ + copy.origin);
      values_[value] = code_.add(std::move(copy));
    }
  }

  Value copy_of(Value value) {
    const Instruction& original = body_[value];
    if (original.op != Op::Constant) return values_[value];
    return function_.constant(original.type, original.number, original.flags);
  }

  void connect(BlockId original) {
    ir::Block& block = function_[blocks_[original]];
    for (const Value value : block.instructions) {
      for (Value& operand : function_[value].operands) operand = copy_of(operand);
    }
    for (const BlockId from : body_[original].predecessors)
      block.predecessors.push_back(blocks_[from]);
    for (const BlockId to : body_[original].successors) block.successors.push_back(blocks_[to]);
    Instruction& last = function_[block.last()];
    if (last.op != Op::Return) return;
    for (size_t i = 0; i < results_.size(); ++i)
      function_[results_[i]].operands.push_back(last.operands[i]);
    last.op = Op::Jump;
    last.operands.clear();
    function_.add_edge(blocks_[original], after_);
  }

  ir::Builder& code_;
  ir::Function& function_;
  const ir::Function& body_;
  const Instruction& call_;
  const uint32_t first_origin_;
  ir::Table<Value, Value> values_;
  ir::Table<BlockId, BlockId> blocks_;
  BlockId after_{};
  ir::Values results_;
};

class Inliner {
 public:
  Inliner(ir::Function& function, Program& program)
      : function_(function),
        program_(program),
        limits_(program.tier() == Tier::Bytecode ? kBytecodeLimits : kMachineCodeLimits),
        code_(function) {}

  void run() {
    for (int round = 0; round < limits_.rounds && inline_visible_calls(); ++round) {
      tidy(function_);
      simplify(function_, program_);
      if (promote_allocations(function_)) simplify(function_, program_);
    }
  }

 private:
  bool inline_visible_calls() {
    const size_t before = growth_;
    const ir::ControlFlow flow(function_);
    for (const BlockId block : flow.order()) {
      if (!function_[block].is_cold) inline_calls_in(block, flow.loop_of(block) != nullptr);
    }
    return growth_ != before;
  }

  void inline_calls_in(BlockId block, bool is_in_loop) {
    const ir::BlockIds successors = std::exchange(function_[block].successors, {});
    Value inlined{};
    ir::Values results;
    rewrite_block(code_, block, [&](Value value, const Instruction& instruction) {
      if (instruction.op == Op::Result && instruction.operands[0] == inlined) {
        return keep_unless_replaced(function_, value,
                                    retyped(results[instruction.number], instruction));
      }
      const ir::Function* body =
          instruction.op == Op::Call ? choose(instruction, is_in_loop) : nullptr;
      if (body == nullptr) return true;
      growth_ += body->instruction_count();
      note_arguments(instruction, *body);
      results = BodyCopier(code_, *body, instruction).run();
      inlined = value;
      return false;
    });
    function_[code_.block()].successors = successors;
    if (code_.block() == block) return;
    for (const BlockId successor : successors) {
      *std::ranges::find(function_[successor].predecessors, block) = code_.block();
    }
  }

  // Just before the body's origins are added.
  void note_arguments(const Instruction& call, const ir::Function& body) {
    const bytecode::Function& callee = *call.callee();
    if (program_.tier() != Tier::Bytecode || callee.is_library || callee.parameters.empty()) return;
    const size_t first = function_.origins.size();
    function_.inlined_calls.push_back(
        {static_cast<uint32_t>(first), static_cast<uint32_t>(first + body.origins.size()),
         ir::Values(call.operands.begin(), call.operands.begin() + callee.parameter_words())});
  }

  // The two sides of a go:linkname may differ on whether a word is a pointer.
  Value retyped(Value result, const Instruction& wanted) {
    return code_.reinterpret(result, wanted.type);
  }

  const ir::Function* choose(const Instruction& call, bool is_in_loop) {
    Routine& callee = Routine::of(*call.callee());
    if (callee.marks.forbids_inlining || growth_ > limits_.growth) return nullptr;
    // Machine code unrolls a recursion once.
    const int depth = times_inside(callee, call.origin);
    if (depth > (program_.tier() == Tier::MachineCode && !is_in_loop ? 1 : 0)) return nullptr;

    const bool has_closure = std::ranges::any_of(call.operands, [&](Value operand) {
      const Instruction& argument = function_[operand];
      return argument.op == Op::Closure ||
             (argument.op == Op::Constant && argument.has(ir::kFunction));
    });
    const int limit = has_closure  ? limits_.with_closure
                      : is_in_loop ? limits_.in_loop
                                   : limits_.anywhere;
    const ir::Function* body = program_.body_to_inline(callee, kNodesPerCost * limit);
    if (body == nullptr || body->defers() || body->calls_recover || !fits(call, *body))
      return nullptr;
    return cost_of(*body, limits_) <= limit ? body : nullptr;
  }

  int times_inside(const Routine& routine, uint32_t origin) const {
    int count = 0;
    for (auto at = static_cast<int32_t>(origin); at != bytecode::Origin::kNoCaller;) {
      count += function_.origins[at].function == &routine ? 1 : 0;
      at = function_.origins[at].caller;
    }
    return count;
  }

  bool fits(const Instruction& call, const ir::Function& body) const {
    const auto type_of = [&](Value operand) { return function_[operand].type; };
    return call.result_count <= body.results.size() &&
           call.operands.size() >= body.parameters.size() &&
           std::ranges::equal(std::span(call.operands).first(body.parameters.size()),
                              body.parameters, {}, type_of);
  }

  ir::Function& function_;
  Program& program_;
  const Limits& limits_;
  ir::Builder code_;
  size_t growth_ = 0;
};

}  // namespace

void inline_calls(ir::Function& function, Program& program) { Inliner(function, program).run(); }

}  // namespace minigo::passes
