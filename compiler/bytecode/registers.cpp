#include "compiler/bytecode/registers.h"

namespace minigo::compiler {

BytecodeRegisters::BytecodeRegisters(const ir::Function& function, const ir::ControlFlow& flow)
    : liveness_(function, flow),
      words_(find_direct_arguments(function, flow)),
      frame_(
          function, flow, liveness_, [this](ir::Value value) { return words_[value] == kNoWord; },
          kSpareRegisters) {}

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
