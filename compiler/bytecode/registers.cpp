#include "compiler/bytecode/registers.h"

namespace minigo::compiler {

namespace {

// Calls and returns put each word straight into its place. A small frame matters when a program
// parks a million goroutines, so one that does nothing else goes without spare registers.
bool needs_spare_registers(const ir::Function& function, const ir::ControlFlow& flow) {
  return std::ranges::any_of(flow.order(), [&](ir::BlockId block) {
    return std::ranges::any_of(function[block].instructions, [&](ir::Value value) {
      using enum ir::Op;
      const ir::Instruction& instruction = function[value];
      const ir::Op op = instruction.op;
      if (op == Return) return instruction.operands.size() > 1;
      if (op == Load || op == Captured || op == Check) {
        const auto is_constant = [&](ir::Value operand) {
          return function.constant_of(operand).has_value();
        };
        return op == Check && instruction.condition == ir::Condition::NotEqual
                   ? is_constant(instruction.operands[0])
                   : std::ranges::any_of(instruction.operands, is_constant);
      }
      return op != Start && op != Parameter && op != Result &&
             (!ir::is_call(op) || op == CallIndirect);
    });
  });
}

// Parameters are kept for tracebacks, and none can show a function that only computes and returns.
int words_to_keep(const ir::Function& function, const ir::ControlFlow& flow) {
  const auto may_stop = [&](ir::Value value) {
    const ir::Instruction& instruction = function[value];
    return instruction.effect() != ir::Effect::Pure && instruction.effect() != ir::Effect::Ends &&
           instruction.op != ir::Op::Parameter && instruction.op != ir::Op::Phi;
  };
  const bool may_be_shown = std::ranges::any_of(flow.order(), [&](ir::BlockId block) {
    return flow.starts_cycle(block) || std::ranges::any_of(function[block].instructions, may_stop);
  });
  return may_be_shown ? function.owner->parameter_words() : 0;
}

}  // namespace

BytecodeRegisters::BytecodeRegisters(const ir::Function& function, const ir::ControlFlow& flow)
    : liveness_(function, flow),
      words_(find_direct_arguments(function, flow)),
      frame_(
          function, flow, liveness_, [this](ir::Value value) { return words_[value] == kNoWord; },
          needs_spare_registers(function, flow) ? kSpareRegisters : 0,
          words_to_keep(function, flow)) {}

ir::Table<ir::Value, int32_t> BytecodeRegisters::find_direct_arguments(
    const ir::Function& function, const ir::ControlFlow& flow) const {
  ir::Table<ir::Value, int32_t> words(function.value_count(), kNoWord);
  for (const ir::BlockId block : flow.order()) {
    ir::Point area_is_free = liveness_.start_of(block);
    for (const ir::Value value : function[block].instructions) {
      const ir::Instruction& call = function[value];
      if (!ir::is_call(call.op)) continue;
      const auto count =
          static_cast<int32_t>(call.operands.size()) - (call.op == ir::Op::CallIndirect ? 1 : 0);
      for (int32_t i = 0; i < count; ++i) {
        const ir::Value argument = call.operands[i];
        const ir::Instruction& source = function[argument];
        // A result must not land on another that has yet to be fetched.
        const bool is_in_the_way = source.op == ir::Op::Result && source.number != i;
        if (source.block == block && liveness_.point_of(argument) > area_is_free &&
            liveness_.uses_of(argument).size() == 1 && !is_in_the_way) {
          words[argument] = i;
        }
      }
      area_is_free = liveness_.point_of(value);
    }
  }
  return words;
}

}  // namespace minigo::compiler
