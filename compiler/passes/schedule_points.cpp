// A seeded run may switch goroutines before each operation that another goroutine could observe:
// those on channels, atomic ones, and calls of what the library marks so.
#include "compiler/passes/passes.h"
#include "compiler/passes/rewriting.h"

namespace minigo::passes {
namespace {

using ir::Operation;
using runtime::SyncKind;

void add_point(ir::Builder& code, Value object, SyncKind kind, Value number) {
  code.runtime(Operation::SchedulePoint,
               {object, code.integer(static_cast<int64_t>(kind)), number});
}

void before_atomic(ir::Builder& code, const Instruction& atomic) {
  if (!atomic.has(ir::kWatchWrite)) return;
  const bool loads = atomic.number == static_cast<int64_t>(ir::AtomicOperation::Load);
  add_point(code, atomic.operands[0], loads ? SyncKind::Load : SyncKind::Store,
            code.integer(bytecode::bytes_in(atomic.width)));
}

void before_native(ir::Builder& code, const Instruction& call) {
  const compiler::FunctionMarks& marks = Routine::of(*call.callee()).marks;
  if (marks.synchronizes) {
    const SyncKind kind = marks.sync_kind.value_or(SyncKind::Change);
    add_point(code, call.operands[0], kind,
              kind == SyncKind::Add ? call.operands[1] : code.integer(0));
  } else if (marks.is_system_call) {
    // Only the run knows which descriptors are the two ends of one connection.
    const Value object = code.runtime(Operation::SystemCallObject,
                                      {call.operands[0], call.operands[1]}, {ir::Type::Pointer})[0];
    add_point(code, object, SyncKind::Outside, code.integer(0));
  } else if (marks.is_observable) {
    add_point(code, code.zero(ir::Type::Pointer), marks.sync_kind.value_or(SyncKind::Anything),
              code.integer(0));
  }
}

void before_operation(ir::Builder& code, const Instruction& call) {
  switch (call.operation()) {
    case Operation::Send:
    case Operation::SendFrom:
      return add_point(code, call.operands[0], SyncKind::Send, code.integer(0));
    case Operation::Receive:
    case Operation::ReceiveInto:
    case Operation::Close:
    case Operation::ChannelLength:
      return add_point(code, call.operands[0], SyncKind::Channel, code.integer(0));
    case Operation::Select:
      code.runtime(Operation::SelectPoint, {call.operands[0], call.operands[1]});
      return;
    default:
      return;
  }
}

}  // namespace

void add_schedule_points(ir::Function& function) {
  ir::Builder code(function);
  rewrite_blocks(code, [&](Value, const Instruction& instruction) {
    if (instruction.op == Op::Atomic) before_atomic(code, instruction);
    if (instruction.op == Op::CallNative) before_native(code, instruction);
    if (instruction.op == Op::Runtime) before_operation(code, instruction);
    return true;
  });
}

}  // namespace minigo::passes
