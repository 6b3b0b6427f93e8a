#include "vm/stack/traceback.h"

#include <fmt/core.h>

#include <deque>

#include "runtime/sched/bubble.h"
#include "vm/stack/argument_text.h"
#include "vm/stack/execution_context.h"

namespace minigo::vm {
namespace {

// A deeper stack shows this many calls from each end.
constexpr size_t kCallsAtEachEnd = 50;

bool is_panic(const Call& call) { return call.role == Call::Role::Panic; }

std::string position_line(const Call& call) {
  if (call.is_inlined) return fmt::format("\t{}:{}\n", call.file, call.line);
  return fmt::format("\t{}:{} +{:#x}\n", call.file, call.line, call.offset);
}

std::string state_of(const Goroutine& g) {
  std::string state(g.describe_state());
  if (g.is_durably_blocked) state += " (durable)";
  if (g.locked_m != nullptr) state += ", locked to thread";
  if (g.bubble != nullptr) state += fmt::format(", synctest bubble {}", g.bubble->id());
  return state;
}

// A fatal signal does not wait for every goroutine to stop. One that has stopped has let its P go.
bool may_be_moving(const Goroutine& g) {
  return g.status() == runtime::GStatus::Running && g.m != nullptr && g.m->p != nullptr;
}

class TracebackWriter {
 public:
  TracebackWriter(const runtime::Scheduler& scheduler, Reader reader)
      : scheduler_(scheduler),
        program_(static_cast<ExecutionContext&>(scheduler.executor()).program()),
        reader_(reader),
        arguments_(program_.code_space(), reader == Reader::User) {}

  std::string text_of(const Goroutine& g, bool is_moving, size_t skipped_calls = 0) {
    is_moving_ = is_moving;
    std::string text = fmt::format("goroutine {} [{}]:\n", g.id, state_of(g));
    text += all_call_lines(g, skipped_calls);
    if (const std::optional<Call> creator = creator_of(program_, g)) {
      text += fmt::format("created by {} in goroutine {}\n{}", creator->function->name, g.parent_id,
                          position_line(*creator));
    }
    return text;
  }

 private:
  std::string arguments_of(const Call& call) {
    const std::vector<bytecode::Parameter>& parameters = call.function->parameters;
    if (parameters.empty()) return call.is_inlined ? "..." : "";
    const auto words = is_moving_ ? std::nullopt : arguments_.words_of(call);
    return words ? argument_text(scheduler_, reader_, parameters, *words) : "...";
  }

  std::string call_lines(const Call& call) {
    const std::string_view name = is_panic(call) ? "panic" : std::string_view(call.function->name);
    return fmt::format("{}({})\n{}", name, arguments_of(call), position_line(call));
  }

  std::string all_call_lines(const Goroutine& g, size_t skipped_calls) {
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
    if (const std::optional<Call> native = blocked_native(program_, g)) add(*native);
    visit_calls(program_, g, add);
    if (count > 2 * kCallsAtEachEnd) {
      text += fmt::format("...{} frames elided...\n", count - 2 * kCallsAtEachEnd);
    }
    for (const Call& call : outermost) text += call_lines(call);
    return text;
  }

  const runtime::Scheduler& scheduler_;
  bytecode::Program& program_;
  const Reader reader_;
  ArgumentFinder arguments_;
  bool is_moving_ = false;  // Of the goroutine at hand.
};

}  // namespace

std::string traceback(const Goroutine& g, Reader reader, size_t skipped_calls) {
  return TracebackWriter(g.m->scheduler, reader).text_of(g, false, skipped_calls);
}

std::string tracebacks(const runtime::Scheduler& scheduler, std::span<runtime::G* const> goroutines,
                       Reader reader, const Goroutine* except) {
  TracebackWriter writer(scheduler, reader);
  std::string text;
  for (runtime::G* g : goroutines) {
    if (g == except || g->is_system) continue;
    text += "\n" + writer.text_of(goroutine_of(*g), may_be_moving(goroutine_of(*g)));
  }
  return text;
}

}  // namespace minigo::vm
