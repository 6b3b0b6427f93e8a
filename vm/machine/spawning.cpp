#include "vm/machine/spawning.h"

#include "runtime/sched/goroutine.h"
#include "vm/machine/machine.h"
#include "vm/stack/failure.h"
#include "vm/stack/frames.h"

namespace minigo::vm {
namespace {

// Sets up `g`, new or reused, so that its first frame is a call of `function`.
void set_first_call(runtime::M& m, Goroutine& g, const runtime::Closure* function,
                    std::span<const std::byte> arguments) {
  g.m = &m;
  g.frame = g.stack;
  const bool opens_bubble = g.bubble != nullptr && m.g != nullptr && g.bubble->root() == m.g;
  g.created_at = opens_bubble ? goroutine_of(*m.g).pc : nullptr;
  g.reset_library(m.g != nullptr ? &goroutine_of(*m.g) : nullptr);
  push_call(g, 0, function, arguments, &kEndGoroutine);
}

// The runtime starts this goroutine, so there is no other in which to raise a failure.
void set_first_call_or_crash(runtime::M& m, Goroutine& g, const runtime::Closure* function,
                             std::span<const std::byte> arguments) {
  try {
    set_first_call(m, g, function, arguments);
  } catch (const Failure&) {
    g.pc = &kEndGoroutine;
    Machine& machine = Machine::of(m);
    machine.ending().crash_without_traceback(out_of_memory_message(machine));
  }
}

}  // namespace

Goroutine& new_goroutine(runtime::M& m, const runtime::Closure* function,
                         std::span<const std::byte> arguments) {
  Goroutine& g = goroutine_of(runtime::new_goroutine(m));
  set_first_call(m, g, function, arguments);
  return g;
}

void start_main_goroutine(runtime::M& m) {
  Goroutine& main = new_goroutine(m, closure_of(Machine::of(m).program().entry()));
  FrameHeader::of(main.frame).return_address = &kEndProgram;
  runtime::start_goroutine(m, main);
}

void start_system_goroutine(runtime::M& m, std::string_view function) {
  Goroutine& g = goroutine_of(runtime::new_goroutine(m));
  g.is_system = true;
  set_first_call_or_crash(m, g, closure_of(Machine::of(m).runtime_function(function)), {});
  g.reset_library(nullptr);  // It inherits nothing from the goroutine that happened to be running.
  runtime::start_goroutine(m, g);
}

// Calling a function that is nil or not yet compiled can fail, so such a call is left to Go code
// that runs in the new goroutine. A repeatable run always goes that way, or its steps would depend
// on what earlier runs had compiled.
void prepare_callback(runtime::M& m, Goroutine& g, const runtime::Closure* function) {
  if (function != nullptr && code_of(function).is_compiled() &&
      !m.scheduler.host().is_repeatable()) {
    return set_first_call_or_crash(m, g, function, {});
  }
  set_first_call_or_crash(m, g, closure_of(Machine::of(m).runtime_function("callForRuntime")),
                          std::as_bytes(std::span(&function, 1)));
}

}  // namespace minigo::vm
