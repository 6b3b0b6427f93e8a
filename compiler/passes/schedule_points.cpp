// A seeded run may switch goroutines before each operation that another goroutine could observe:
// those on channels, atomic ones, and calls of what the library marks so.
#include "compiler/passes/passes.h"
#include "compiler/passes/rewriting.h"

namespace minigo::passes {
namespace {

using ir::Operation;

// What the instruction works on, or `nothing` if that is unknown. None if it needs no point.
Value object_of(const Instruction& instruction, Value nothing) {
  const ir::Values& operands = instruction.operands;
  if (instruction.op == Op::Atomic)
    return instruction.has(ir::kWatchWrite) ? operands[0] : Value::None;
  if (instruction.op == Op::CallNative) {
    const compiler::FunctionMarks& marks = Routine::of(*instruction.callee()).marks;
    return marks.synchronizes ? operands[0] : marks.is_observable ? nothing : Value::None;
  }
  if (instruction.op != Op::Runtime) return Value::None;
  switch (instruction.operation()) {
    case Operation::Send:
    case Operation::SendFrom:
    case Operation::Receive:
    case Operation::ReceiveInto:
    case Operation::Close:
      return operands[0];
    case Operation::Select: {
      constexpr size_t kOnlyChannel = 3;
      return operands.size() > kOnlyChannel ? operands[kOnlyChannel] : nothing;
    }
    case Operation::ChannelLength:
      return nothing;
    default:
      return Value::None;
  }
}

bool is_system_call(const Instruction& instruction) {
  return instruction.op == Op::CallNative &&
         Routine::of(*instruction.callee()).marks.is_system_call;
}

// Only the run knows which descriptors are the two ends of one connection.
Value object_of_system_call(ir::Builder& code, const Instruction& call) {
  return code.runtime(Operation::SystemCallObject, {call.operands[0], call.operands[1]},
                      {ir::Type::Pointer})[0];
}

}  // namespace

void add_schedule_points(ir::Function& function) {
  ir::Builder code(function);
  rewrite_blocks(code, [&](Value, const Instruction& instruction) {
    const Value object = is_system_call(instruction)
                             ? object_of_system_call(code, instruction)
                             : object_of(instruction, code.zero(ir::Type::Pointer));
    if (object != Value::None) code.runtime(Operation::SchedulePoint, {object});
    return true;
  });
}

}  // namespace minigo::passes
