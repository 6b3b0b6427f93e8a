#include "stdlib/native/synctest.h"

#include <map>
#include <mutex>
#include <utility>

#include "runtime/sched/bubble.h"

namespace minigo::stdlib {
namespace {

using runtime::Bubble;
using vm::NativeCall;

struct LeftBubbles {
  std::mutex mutex;
  std::map<const void*, Bubble*> by_variable;
};

}  // namespace

void leave_bubble_to_initialize(const NativeCall& call, const void* variable) {
  if (call.g().bubble == nullptr) return;
  auto& left = call.state<LeftBubbles>();
  const std::lock_guard lock(left.mutex);
  left.by_variable[variable] = std::exchange(call.g().bubble, nullptr);
}

void return_to_bubble(const NativeCall& call, const void* variable) {
  auto& left = call.state<LeftBubbles>();
  const std::lock_guard lock(left.mutex);
  if (const auto entry = left.by_variable.extract(variable)) call.g().bubble = entry.mapped();
}

void bind_synctest(vm::NativePackage& package) {
  package.bind("IsInBubble", [](NativeCall& call) { return call.g().bubble != nullptr; });
  package.bind("runBubble", [](NativeCall& call, void* function) {
    return Bubble::run(call.g(), function, call.result_slots());
  });
  package.bind("Wait", [](NativeCall& call) {
    if (call.g().bubble == nullptr) NativeCall::panic("goroutine is not in a bubble");
    return call.g().bubble->wait(call.g());
  });
}

}  // namespace minigo::stdlib
