#include "vm/stack/unwinding.h"

#include <algorithm>

#include "vm/stack/execution_context.h"

namespace minigo::vm {
namespace {

Unwinding& unwinding_in(std::byte* frame) { return *reinterpret_cast<Unwinding*>(frame); }

Frame cursor_of(const Goroutine& g, const Unwinding& unwinding) {
  return {ExecutionContext::of(g).code(), unwinding.cursor_pc, g.stack + unwinding.cursor_offset};
}

void begin_unwinding(Goroutine& g, runtime::Interface value, PanicCause cause) {
  ExecutionContext& context = ExecutionContext::of(g);
  const size_t offset = stack_in_use(g, context.code());
  g.reserve_stack(offset, sizeof(Unwinding));
  const size_t below = g.offset_of(g.frame);
  unwinding_in(g.stack + offset) = {
      .header = {g.pc, {offset - below}},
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

// Drops the frames above `base`, with what they have on the local stack.
void pop_frames_above(Goroutine& g, std::byte* base) {
  for (Frame frame = Frame::top_of(g, ExecutionContext::of(g).code()); frame.base != base;
       frame = frame.caller()) {
    if (frame.has_started() && !frame.code->local_areas.empty())
      g.locals->top -= frame.code->local_bytes();
  }
  g.frame = base;
}

// Every panic that began above `frame` is over. A Goexit there cannot be stopped, and goes on.
void resume_after_recovery(Goroutine& g, const Frame& frame) {
  for (; g.unwinding > frame.base - g.stack; drop_newest_unwinding(g)) {
    if (unwinding_in(g.stack + g.unwinding).is_goexit())
      return pop_frames_above(g, g.stack + g.unwinding);
  }
  pop_frames_above(g, frame.base);
  g.pc = frame.code->recovery;
}

// As compiler/lower/deferring.h describes.
struct DeferredCall {
  DeferredCall* next;
  const runtime::Closure* function;
};

// Moves `frame` down to the next one that has a deferred call left, and returns its list.
DeferredCall** find_deferred_call(const Goroutine& g, Frame& frame) {
  while (!frame.is_past_first()) {
    if (frame.is_unwinding()) {
      frame = cursor_of(g, unwinding_in(frame.base));
      continue;
    }
    if (frame.has_started() && frame.code->defer_list != Code::kNoDefers) {
      auto** list = reinterpret_cast<DeferredCall**>(frame.base + frame.code->defer_list);
      if (frame.code->shares_defer_list) list = read_slots<DeferredCall**>(list);
      if (list != nullptr && *list != nullptr) return list;
    }
    frame = frame.caller();
  }
  return nullptr;
}

// Of the calls that a frame stands for, with those that are inlined in it.
bool has_only(const Frame& frame, bool (*is_wanted)(const Function&)) {
  for (const bytecode::Origin* origin = &frame.origin();;
       origin = &frame.code->origins[origin->caller]) {
    if (!is_wanted(*origin->function)) return false;
    if (origin->caller == bytecode::Origin::kNoCaller) return true;
  }
}

// The frame that made the call running in `frame`, as the program sees it. Wrappers do not count,
// nor does package reflect when it works for one, as it does in a func made by MakeFunc.
Frame visible_caller(const Frame& frame) {
  Frame visible = frame.caller();
  for (Frame next = visible;;) {
    const auto is_hidden = [](const Function& function) {
      return function.is_wrapper || function.is_reflection;
    };
    if (next.code == nullptr || !has_only(next, is_hidden)) return visible;
    const bool is_wrapper = next.code->function->is_wrapper;
    next = next.caller();
    if (is_wrapper) visible = next;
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
  if (list != nullptr) {
    g.m->p->barrier.before_write(list);  // One that a loop's body shares may be on the heap.
    const DeferredCall* call = std::exchange(*list, (*list)->next);
    return push_call(g, sizeof(Unwinding), call->function, {}, &kUnwind);
  }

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

runtime::Interface recover(const Goroutine& g, bool for_caller) {
  Frame frame = Frame::top_of(g, ExecutionContext::of(g).code());
  if (for_caller) {
    frame = frame.caller();
    if (frame.code == nullptr) return {};
  }
  const Frame caller = visible_caller(frame);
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
