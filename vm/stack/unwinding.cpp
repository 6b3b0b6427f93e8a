#include "vm/stack/unwinding.h"

#include <algorithm>

#include "vm/stack/deferred_calls.h"
#include "vm/stack/execution_context.h"

namespace minigo::vm {
namespace {

Unwinding& unwinding_in(std::byte* frame) { return *reinterpret_cast<Unwinding*>(frame); }

Frame cursor_of(const Goroutine& g, const Unwinding& unwinding) {
  return {unwinding.cursor_pc, g.stack + unwinding.cursor_offset};
}

void begin_unwinding(Goroutine& g, runtime::Interface value, PanicCause cause) {
  ExecutionContext& context = ExecutionContext::of(g);
  const size_t offset = stack_in_use(g, context.code());
  g.reserve_stack(offset, sizeof(Unwinding));
  const size_t below = g.offset_of(g.frame);
  unwinding_in(g.stack + offset) = {
      .header = {g.pc, static_cast<uint32_t>(offset - below), 0},
      .value = value,
      .cursor_pc = g.pc,
      .cursor_offset = static_cast<int32_t>(below),
      .previous = g.unwinding,
      .recovered = false,
      .cause = cause,
  };
  if (value.type != nullptr) context.count_panics(1);
  g.unwinding = static_cast<int32_t>(offset);
  g.frame = g.stack + offset;
  g.pc = &kUnwind;
}

void drop_newest_unwinding(Goroutine& g) {
  const Unwinding& newest = unwinding_in(g.stack + g.unwinding);
  if (!newest.is_goexit()) ExecutionContext::of(g).count_panics(-1);
  g.unwinding = newest.previous;
}

// Every panic that began above `frame` is over. A Goexit there cannot be stopped, and goes on.
void resume_after_recovery(Goroutine& g, Frame frame) {
  for (; g.unwinding > frame.base - g.stack; drop_newest_unwinding(g)) {
    if (unwinding_in(g.stack + g.unwinding).is_goexit()) {
      g.frame = g.stack + g.unwinding;
      return;
    }
  }
  g.frame = frame.base;
  g.pc = ExecutionContext::of(g).code().function_at(frame.pc)->recovery;
}

// Moves `frame` down to the next one that has a deferred call left, and returns its list.
DeferredCall** find_deferred_call(const Goroutine& g, Frame& frame) {
  const bytecode::CodeSpace& code = ExecutionContext::of(g).code();
  while (!frame.is_past_first()) {
    if (frame.is_unwinding()) {
      frame = cursor_of(g, unwinding_in(frame.base));
      continue;
    }
    const Function& function = *code.function_at(frame.pc);
    if (function.defer_list != Function::kNoDefers) {
      auto& list = deferred_list(frame.base + function.defer_list, function.shares_defer_list);
      if (list != nullptr) return &list;
    }
    frame = frame.caller();
  }
  return nullptr;
}

// The frame that made the call running in `frame`, as the program sees it. Wrappers do not count,
// nor does package reflect when it works for one, as it does in a func made by MakeFunc.
Frame visible_caller(const bytecode::CodeSpace& code, Frame frame) {
  Frame visible = frame.caller();
  for (Frame next = visible;;) {
    const Function* function = code.function_at(next.pc);
    if (function == nullptr) return visible;
    if (!function->is_wrapper && !function->is_reflection) return visible;
    next = next.caller();
    if (function->is_wrapper) visible = next;
  }
}

}  // namespace

void begin_panic(Goroutine& g, runtime::Interface value, PanicCause cause) {
  begin_unwinding(g, value, cause);
}

void begin_goexit(Goroutine& g) { begin_unwinding(g, {}, PanicCause::Call); }

void continue_unwinding(Goroutine& g) {
  Unwinding& unwinding = unwinding_in(g.frame);
  Frame cursor = cursor_of(g, unwinding);
  if (unwinding.recovered) return resume_after_recovery(g, cursor);

  DeferredCall** list = find_deferred_call(g, cursor);
  unwinding.cursor_pc = cursor.pc;
  unwinding.cursor_offset = static_cast<int32_t>(g.offset_of(cursor.base));
  if (list != nullptr) return call_deferred(g, *list, sizeof(Unwinding), &kUnwind, false);

  if (!unwinding.is_goexit()) {
    const Function& report = ExecutionContext::of(g).runtime_function("reportPanics");
    return push_call(g, sizeof(Unwinding), closure_of(report), {}, &kUnwind);
  }
  abandon_calls(g);
}

void abandon_calls(Goroutine& g) {
  while (g.unwinding != Goroutine::kNoUnwinding) drop_newest_unwinding(g);
  g.pc = &kEndGoroutine;
}

runtime::Interface recover(const Goroutine& g, Frame frame, bool for_caller) {
  const bytecode::CodeSpace& code = ExecutionContext::of(g).code();
  if (for_caller) {
    frame = frame.caller();
    if (code.function_at(frame.pc) == nullptr) return {};
  }
  const Frame caller = visible_caller(code, frame);
  if (!caller.is_unwinding()) return {};
  Unwinding& unwinding = unwinding_in(caller.base);
  if (unwinding.is_goexit() || unwinding.recovered) return {};
  unwinding.recovered = true;
  return unwinding.cause == PanicCause::CallWithNil ? runtime::Interface{} : unwinding.value;
}

std::vector<const Unwinding*> panics_of(const Goroutine& g) {
  std::vector<const Unwinding*> panics;
  for (int32_t offset = g.unwinding; offset != Goroutine::kNoUnwinding;) {
    const Unwinding& unwinding = unwinding_in(g.stack + offset);
    if (!unwinding.is_goexit()) panics.push_back(&unwinding);
    offset = unwinding.previous;
  }
  std::reverse(panics.begin(), panics.end());
  return panics;
}

}  // namespace minigo::vm
