#include "vm/stack/traceback.h"

#include <fmt/core.h>

#include <deque>

#include "runtime/sched/bubble.h"
#include "vm/stack/call_stack.h"

namespace minigo::vm {
namespace {

// A deeper stack shows this many calls from each end.
constexpr size_t kCallsAtEachEnd = 50;

bool is_panic(const Call& call) { return call.role == Call::Role::Panic; }

std::string position_line(const Call& call) {
  if (call.is_inlined) return fmt::format("\t{}:{}\n", call.file, call.line);
  return fmt::format("\t{}:{} +{:#x}\n", call.file, call.line, call.offset);
}

std::string call_lines(const Call& call) {
  const std::string_view name = is_panic(call) ? "panic" : std::string_view(call.function->name);
  const bool elides_arguments = call.is_inlined || call.function->has_arguments;
  return fmt::format("{}({})\n{}", name, elides_arguments ? "..." : "", position_line(call));
}

std::string all_call_lines(bytecode::Program& program, const Goroutine& g, size_t skipped_calls) {
  std::string text;
  size_t count = 0;
  std::deque<Call> outermost;
  const auto add = [&](const Call& call) {
    // The newest panic is the subject of the traceback, and not a step on the way to it.
    if (is_panic(call) ? count == 0 : call.function->is_runtime_internal) return true;
    if (skipped_calls > 0) {
      --skipped_calls;
      return true;
    }
    if (++count <= kCallsAtEachEnd) {
      text += call_lines(call);
      return true;
    }
    if (outermost.size() == kCallsAtEachEnd) outermost.pop_front();
    outermost.push_back(call);
    return true;
  };
  if (const std::optional<Call> native = blocked_native(program, g)) add(*native);
  visit_calls(program, g, add);
  if (count > 2 * kCallsAtEachEnd) {
    text += fmt::format("...{} frames elided...\n", count - 2 * kCallsAtEachEnd);
  }
  for (const Call& call : outermost) text += call_lines(call);
  return text;
}

std::string state_of(const Goroutine& g) {
  std::string state(g.describe_state());
  if (g.is_durably_blocked) state += " (durable)";
  if (g.locked_m != nullptr) state += ", locked to thread";
  if (g.bubble != nullptr) state += fmt::format(", synctest bubble {}", g.bubble->id());
  return state;
}

}  // namespace

std::string traceback(bytecode::Program& program, const Goroutine& g, size_t skipped_calls) {
  std::string text = fmt::format("goroutine {} [{}]:\n", g.id, state_of(g));
  text += all_call_lines(program, g, skipped_calls);
  if (const std::optional<Call> creator = creator_of(program, g)) {
    text += fmt::format("created by {} in goroutine {}\n{}", creator->function->name, g.parent_id,
                        position_line(*creator));
  }
  return text;
}

std::string tracebacks(bytecode::Program& program, std::span<runtime::G* const> goroutines,
                       const Goroutine* except) {
  std::string text;
  for (runtime::G* g : goroutines) {
    if (g != except && !g->is_system) text += "\n" + traceback(program, goroutine_of(*g));
  }
  return text;
}

}  // namespace minigo::vm
