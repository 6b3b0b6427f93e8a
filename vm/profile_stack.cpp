#include "vm/profile_stack.h"

#include "vm/bytecode/pairs.h"
#include "vm/call_stack.h"

namespace minigo::vm {
namespace {

uintptr_t pc_of_declaration(bytecode::Program& program, const Function& function) {
  program.compile(function);
  return reinterpret_cast<uintptr_t>(function.entry) + 1;
}

// Go has a function for each of these operations, and readers of profiles know their names.
const Function* channel_operation(bytecode::Program& program, const Goroutine& g) {
  if (g.status() != runtime::GStatus::Waiting) return nullptr;
  switch (g.wait_reason) {
    using enum runtime::WaitReason;
    case Receive:
    case ReceiveOnNilChannel:
      return &program.library_function("runtime", "chanrecv1");
    case Send:
    case SendOnNilChannel:
      return &program.library_function("runtime", "chansend1");
    case Select:
    case SelectNoCases:
      return &program.library_function("runtime", "selectgo");
    default:
      return nullptr;
  }
}

// The function that `g` is in although it has no frame, or null.
const Function* frameless_call(bytecode::Program& program, const Goroutine& g) {
  const Function* host = program.code_space().function_at(g.pc);
  if (g.at_safe_point || host == nullptr || g.pc == host->entry) return nullptr;
  if (const Function* operation = channel_operation(program, g)) return operation;
  const Instruction& last = g.pc[-1];
  switch (bytecode::unpaired(last.opcode)) {
    case Opcode::CallNative:
      return last.w<const Function*>() == host ? nullptr : last.w<const Function*>();
    case Opcode::LockMutex:
      return &program.library_function("sync", "Mutex.Lock");
    case Opcode::UnlockMutex:
      return &program.library_function("sync", "Mutex.Unlock");
    default:
      return nullptr;
  }
}

}  // namespace

ProfileStack capture_profile_stack(bytecode::Program& program, const Goroutine& g) {
  ProfileStack stack;
  if (const Function* innermost = frameless_call(program, g)) {
    stack.push_back(pc_of_declaration(program, *innermost));
  }
  visit_calls(program, g, [&](const Call& call) {
    stack.push_back(call.pc);
    return stack.size() < kMaxProfileDepth;
  });
  return stack;
}

ProfileStack runtime_profile_stack(bytecode::Program& program, std::string_view function) {
  return {pc_of_declaration(program, program.library_function("runtime", function))};
}

}  // namespace minigo::vm
