// With Options::race, a seeded run may switch goroutines before each operation that another
// goroutine could observe: those on channels, and the natives that synchronise or do input or
// output.
#include <algorithm>
#include <cctype>

#include "frontend/codegen/generator.h"

namespace minigo::codegen {
namespace {

// Their first argument is what they work on, as it is for the natives of sync and sync/atomic.
constexpr std::string_view kNativesWithObject[] = {"reflect.receive",
                                                   "reflect.send",
                                                   "sync.runtime_notifyListAdd",
                                                   "sync.runtime_notifyListNotifyAll",
                                                   "sync.runtime_notifyListNotifyOne",
                                                   "sync.runtime_notifyListWait",
                                                   "time.resetRuntimeTimer",
                                                   "time.stopRuntimeTimer"};
constexpr std::string_view kOtherNatives[] = {"internal/poll.runtime_pollUnblock",
                                              "reflect.chanclose",
                                              "reflect.communicate",
                                              "runtime.NumGoroutine",
                                              "runtime.printValues",
                                              "syscall.Exit",
                                              "syscall.Syscall",
                                              "syscall.Syscall6"};

bool is_among(std::span<const std::string_view> names, std::string_view name) {
  return std::ranges::find(names, name) != names.end();
}

bytecode::AtomicAccess atomic_access(std::string_view operation) {
  if (operation.starts_with("Load")) return bytecode::AtomicAccess::Load;
  return operation.starts_with("Store") ? bytecode::AtomicAccess::Store
                                        : bytecode::AtomicAccess::Update;
}

}  // namespace

void Generator::schedule_point(std::optional<Register> object) {
  if (options_.instrument)
    code_.emit(Opcode::SchedulePoint, object.value_or(0), 0, 0, object ? 1 : 0);
}

void Generator::before_native(std::string_view name, Register first_argument) {
  if (!options_.instrument) return;
  const std::string_view operation = name.substr(name.rfind('.') + 1);
  if (name.starts_with("sync/atomic.") && std::isupper(operation.front()) != 0) {
    schedule_point(first_argument);
    const int32_t size = name.find("32") == std::string_view::npos ? 8 : 4;
    code_.emit(Opcode::WatchAtomic, first_argument, 0, size,
               static_cast<int16_t>(atomic_access(operation)));
  } else if (name.starts_with("sync.(*") || name.starts_with("internal/sync.(*") ||
             is_among(kNativesWithObject, name)) {
    schedule_point(first_argument);
  } else if (is_among(kOtherNatives, name)) {
    schedule_point();
  }
}

}  // namespace minigo::codegen
