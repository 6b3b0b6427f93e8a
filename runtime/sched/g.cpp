#include "runtime/sched/g.h"

namespace minigo::runtime {

std::string_view G::describe_state() const {
#define MINIGO_AS_WAIT_TEXT(name, text) text,
  static constexpr std::string_view kWaitTexts[] = {MINIGO_WAIT_REASONS(MINIGO_AS_WAIT_TEXT)};
#undef MINIGO_AS_WAIT_TEXT
  switch (status()) {
    case GStatus::Dead:
      return "dead";
    case GStatus::Runnable:
      return "runnable";
    case GStatus::Running:
      return "running";
    case GStatus::Syscall:
      return "syscall";
    case GStatus::Waiting:
      break;
  }
  return kWaitTexts[static_cast<size_t>(wait_reason)];
}

void G::follow_stack(std::span<const std::byte> old_stack, ptrdiff_t distance) {
  const auto follow = [&]<typename T>(T*& pointer) {
    const auto address = reinterpret_cast<uintptr_t>(pointer);
    if (address - reinterpret_cast<uintptr_t>(old_stack.data()) > old_stack.size()) return;
    pointer = reinterpret_cast<T*>(address + distance);
  };
  const auto follow_waiter = [&](Waiter& each) {
    follow(each.channel.value);
    follow(each.channel.ok);
  };
  switch (wait_reason) {
    case WaitReason::Send:
    case WaitReason::Receive:
      return follow_waiter(waiter);
    case WaitReason::Select:
      for (uint32_t i = 0; i < select_count; ++i) follow_waiter(select_waiters[i]);
      return follow(result);
    case WaitReason::IoWait:
    case WaitReason::BubbleRun:
      return follow(result);
    default:
      return;
  }
}

}  // namespace minigo::runtime
