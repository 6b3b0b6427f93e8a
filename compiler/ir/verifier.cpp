#include "compiler/ir/verifier.h"

#include <fmt/core.h>

#include <algorithm>
#include <set>

#include "compiler/ir/control_flow.h"
#include "compiler/ir/printer.h"

namespace minigo::ir {
namespace {

class Verifier {
 public:
  explicit Verifier(const Function& function)
      : function_(function), flow_(function), positions_(function.value_count(), kNowhere) {
    for (const BlockId block : flow_.order()) {
      uint32_t position = 0;
      for (const Value value : function[block].instructions) positions_[value] = position++;
    }
  }

  std::optional<std::string> run() const {
    for (const BlockId block : flow_.order()) {
      if (const char* fault = fault_in_edges(block)) {
        return fmt::format("b{} {}", static_cast<uint32_t>(block), fault);
      }
      for (const Value value : function_[block].instructions) {
        const char* fault = fault_in_place(block, value);
        if (fault == nullptr) fault = fault_in_operands(function_[value], positions_[value]);
        if (fault == nullptr && !has_right_types(function_[value])) fault = "has a wrong type";
        if (fault != nullptr) return fmt::format("`{}` {}", describe(function_, value), fault);
      }
    }
    return std::nullopt;
  }

 private:
  static constexpr uint32_t kNowhere = UINT32_MAX;

  const char* fault_in_edges(BlockId id) const {
    const Block& block = function_[id];
    if (block.instructions.empty()) return "is empty";
    const std::set<BlockId> distinct(block.successors.begin(), block.successors.end());
    if (distinct.size() != block.successors.size()) return "has two edges to one block";
    for (const BlockId successor : block.successors) {
      if (std::ranges::count(function_[successor].predecessors, id) != 1)
        return "has a broken edge";
    }
    for (const BlockId predecessor : block.predecessors) {
      if (std::ranges::count(function_[predecessor].successors, id) != 1)
        return "has a broken edge";
    }
    const Op last = function_[block.last()].op;
    if (last == Op::Start || last == Op::Switch) return nullptr;
    const size_t wanted = last == Op::Branch ? 2 : last == Op::Jump ? 1 : 0;
    return block.successors.size() == wanted ? nullptr : "has the wrong number of successors";
  }

  const char* fault_in_place(BlockId block, Value value) const {
    const Instruction& instruction = function_[value];
    const std::vector<Value>& neighbours = function_[block].instructions;
    if (instruction.block != block) return "names another block as its own";
    if (instruction.op == Op::Alias || instruction.op == Op::Constant) return "is in a block";
    if ((instruction.effect() == Effect::Ends) != (value == neighbours.back())) {
      return "is out of place at the end of a block";
    }
    if (positions_[value] == 0) return nullptr;
    const Value before = neighbours[positions_[value] - 1];
    if (instruction.op == Op::Phi && function_[before].op != Op::Phi) return "comes too late";
    const bool follows_call = function_[before].op == Op::Result || is_call(function_[before].op);
    return instruction.op != Op::Result || follows_call ? nullptr : "is apart from its call";
  }

  const char* fault_in_operands(const Instruction& user, uint32_t position) const {
    const BlockIds& predecessors = function_[user.block].predecessors;
    const bool is_phi = user.op == Op::Phi;
    if (is_phi && user.operands.size() != predecessors.size()) return "does not match its edges";
    for (size_t i = 0; i < user.operands.size(); ++i) {
      const Value operand = user.operands[i];
      if (operand == Value::None) return "lacks an operand";
      if (function_[operand].op == Op::Constant) continue;
      const BlockId block = is_phi ? predecessors[i] : user.block;
      if (!flow_.is_reachable(block)) continue;
      const BlockId home = function_[operand].block;
      const bool is_defined = positions_[operand] != kNowhere && flow_.dominates(home, block) &&
                              (is_phi || home != block || positions_[operand] < position);
      if (!is_defined) return "uses a value that may not be defined";
    }
    return nullptr;
  }

  bool has_right_types(const Instruction& instruction) const {
    const auto type = [&](size_t i) { return function_[instruction.operands[i]].type; };
    const auto all_from = [&](size_t first, Type wanted) {
      return std::all_of(instruction.operands.begin() + first, instruction.operands.end(),
                         [&](Value operand) { return function_[operand].type == wanted; });
    };
    const auto compares = [&] {
      if (bytecode::compares_floats(instruction.condition)) {
        return type(0) == Type::Float64 && type(1) == Type::Float64;
      }
      return !is_float(type(0)) && !is_float(type(1));
    };
    const auto addresses = [&] {
      const size_t base = instruction.base_position();
      return !is_float(type(base)) && all_from(base + 1, Type::Integer);
    };
    switch (instruction.op) {
      case Op::Phi:
        return all_from(0, instruction.type);
      case Op::SetVariable:
        return type(0) == function_.variables[instruction.number];
      case Op::Compare:
      case Op::Check:
      case Op::Branch:
        return compares();
      case Op::Select:
        return compares() && all_from(2, instruction.type);
      case Op::Address:
      case Op::Load:
        return addresses();
      case Op::Store:
      case Op::StorePointer:
        return addresses() && (type(0) == Type::Pointer) == (instruction.op == Op::StorePointer);
      case Op::Return:
        return std::ranges::equal(instruction.operands, function_.results, {},
                                  [&](Value operand) { return function_[operand].type; });
      default:
        return !is_binary(instruction.op) || all_from(0, instruction.type);
    }
  }

  const Function& function_;
  const ControlFlow flow_;
  Table<Value, uint32_t> positions_;  // Within their blocks.
};

}  // namespace

std::optional<std::string> find_fault(const Function& function) { return Verifier(function).run(); }

}  // namespace minigo::ir
