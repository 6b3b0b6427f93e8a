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

}  // namespace minigo::runtime
