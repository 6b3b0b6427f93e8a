#include "vm/profile/profile_stack.h"

#include "vm/stack/call_stack.h"
#include "vm/stack/frames.h"

namespace minigo::vm {
namespace {

// Go has a function for each of these operations, and readers of profiles know their names.
std::string_view awaited_channel_operation(const Goroutine& g) {
  if (g.status() != runtime::GStatus::Waiting) return {};
  switch (g.wait_reason) {
    using enum runtime::WaitReason;
    case Receive:
    case ReceiveOnNilChannel:
      return "chanrecv1";
    case Send:
    case SendOnNilChannel:
      return "chansend1";
    case Select:
    case SelectNoCases:
      return "selectgo";
    default:
      return {};
  }
}

}  // namespace

ProfileStack capture_profile_stack(bytecode::Program& program, const Goroutine& g) {
  ProfileStack stack;
  if (const std::string_view operation = awaited_channel_operation(g); !operation.empty()) {
    stack = runtime_profile_stack(program, operation);
  }
  if (const std::optional<Call> native = current_native(program, g)) stack.push_back(native->pc);
  visit_calls(program, g, [&](const Call& call) {
    stack.push_back(call.pc);
    return stack.size() < kMaxProfileDepth;
  });
  return stack;
}

ProfileStack profile_stack_at(bytecode::Program& program, std::span<const CodeAddress> positions) {
  ProfileStack stack;
  for (const CodeAddress position : positions) {
    const Code* code = program.code_space().code_at(position);
    if (position == &kEndProgram) stack.push_back(runtime_profile_stack(program, "main")[0]);
    if (code == nullptr) continue;
    const Code::StackMap* map = stack.empty() ? code->stack_map_at(position) : nullptr;
    if (map != nullptr && map->native != nullptr && map->native != code->function) {
      stack.push_back(call_at_entry(program, *map->native).pc);
    }
    visit_calls_before(program, position, [&](const Call& call) {
      stack.push_back(call.pc);
      return true;
    });
  }
  if (stack.size() > kMaxProfileDepth) stack.resize(kMaxProfileDepth);
  return stack.empty() ? runtime_profile_stack(program, "_System") : stack;
}

ProfileStack runtime_profile_stack(bytecode::Program& program, std::string_view function) {
  return {call_at_entry(program, program.library_function("runtime", function)).pc};
}

}  // namespace minigo::vm
