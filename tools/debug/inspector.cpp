#include "tools/debug/inspector.h"

#include <algorithm>
#include <set>

#include "base/text/splitting.h"
#include "base/text/words.h"
#include "tools/debug/error.h"
#include "tools/debug/expression.h"
#include "tools/debug/guarded_reading.h"
#include "tools/debug/places.h"

namespace minigo::tools::debug {
namespace {

constexpr uint64_t kMostChildren = 1000;

// The whole of what a deadlock's report would say of it, without the cycle.
std::string wait_of(vm::Machine& machine, runtime::G* g) {
  const std::string text = machine.wait_explainer().explain(machine, {&g, 1});
  const std::string_view paragraph = base::cut(text, "\n\n").first;
  return std::string(
      base::trim(paragraph.substr(std::min(paragraph.find("wait"), paragraph.size()))));
}

bool has_elements(const Value& value) {
  return value.is(Kind::Array) || value.is(Kind::Slice) || value.is(Kind::Map);
}

WatchTarget target_of(const Value& value) {
  return {.call = value.local.call,
          .variable = value.local.variable,
          .address = reinterpret_cast<uint64_t>(value.memory) -
                     reinterpret_cast<uint64_t>(value.local.start),
          .bytes = value.type->size,
          .type_offset = value.type->own_offset,
          .type_hash = value.type->hash};
}

// Every change to a map is noted as a write of its first word.
WatchTarget target_of_map(const Value& map) {
  WatchTarget target = target_of(Value::at(map.type, map.read<const void*>()));
  target.is_map_header = true;
  return target;
}

// An element moves as its map grows, so it is found by its key each time.
WatchTarget target_of_entry(const Value& map, const Value& key) {
  if (map.holds_nil()) fail("the map is nil");
  if (!key.is(Kind::String) && !key.type->plain_memory())
    fail("an entry with a key of type {} cannot be watched, but its whole map can",
         key.type_name());
  WatchTarget target = target_of_map(map);
  target.is_one_entry = true;
  target.key = key.is(Kind::String)
                   ? key.read<runtime::String>().view()
                   : std::string_view(reinterpret_cast<const char*>(key.memory), key.type->size);
  return target;
}

}  // namespace

Inspector::Inspector(Debuggee& debuggee, vm::Machine& machine, const Activations& activations,
                     Tick now, const Moment& moment)
    : debuggee_(debuggee),
      machine_(machine),
      activations_(activations),
      now_(now),
      moment_(moment),
      goroutines_(machine.scheduler().gs().live()) {}

vm::Goroutine* Inspector::find_goroutine(uint64_t id) const {
  const auto found = std::ranges::find(goroutines_, id, &runtime::G::id);
  return found != goroutines_.end() ? &vm::goroutine_of(**found) : nullptr;
}

Reply Inspector::answer(const ListGoroutines& request) const {
  constexpr size_t kMostExplained = 200;  // Each explanation looks at every goroutine.
  Goroutines views;
  for (runtime::G* g : goroutines_) {
    const std::optional<SourceFrame> frame = own_frame_of(machine_.program(), vm::goroutine_of(*g));
    if (g->is_system && (!frame || frame->call.function->is_library)) continue;
    GoroutineView view{g->id, std::string(g->describe_state())};
    const bool waits = g->status() == runtime::GStatus::Waiting;
    if (waits && g->wait_reason == runtime::WaitReason::None) {
      view.state = "returned";
    } else if (waits && request.explains_waits && views.size() < kMostExplained) {
      view.wait = wait_of(machine_, g);
    }
    if (frame) view.place = frame->view();
    views.push_back(std::move(view));
  }
  return views;
}

Reply Inspector::answer(const ListFrames& request) const {
  const vm::Goroutine* g = find_goroutine(request.goroutine);
  if (g == nullptr) fail("there is no goroutine {}", request.goroutine);
  Frames views;
  for (const SourceFrame& frame : frames_of(machine_.program(), *g, request.most)) {
    views.push_back(frame.view());
  }
  // The code of a statement may come from a later line than the one that it starts on.
  if (moment_.kind == Moment::Kind::Line && moment_.g == g && !views.empty())
    views.front().line = moment_.note->line;
  return views;
}

Inspector::OwnCall Inspector::own_call(FrameId id) const {
  constexpr size_t kMostLibraryFrames = 1000;
  const vm::Goroutine* g = find_goroutine(id.goroutine);
  const ActivationStack* stack = activations_.stack_of(id.goroutine);
  if (g == nullptr || stack == nullptr) return {};
  const std::vector<SourceFrame> frames =
      frames_of(machine_.program(), *g, id.depth + kMostLibraryFrames);
  for (size_t depth = id.depth; depth < frames.size(); ++depth) {
    const SourceFrame& frame = frames[depth];
    if (const auto place = stack->find(frame.call.function, frame.offset))
      return {stack, *place, depth == id.depth};
    // One that has been paused on its way in has no variables yet.
    if (!frame.call.function->is_library && depth == id.depth) return {};
  }
  return {};
}

Names Inspector::names_in(FrameId frame) const {
  const OwnCall call = own_call(frame);
  return {debuggee_.program(), debuggee_.package(), call.stack, call.place};
}

VariableView Inspector::view(std::string name, const Value& value) {
  VariableView shown{std::move(name), value.type_name(), printer_.print(value)};
  if (!Printer::has_children(value)) return shown;
  handles_.push_back(value);
  shown.handle = static_cast<uint32_t>(handles_.size());
  if (has_elements(value)) shown.elements = static_cast<uint64_t>(value.length());
  return shown;
}

Reply Inspector::answer(const ListVariables& request) {
  using enum ListVariables::Which;
  const Names names = names_in(request.frame);
  Variables views;
  const auto add = [&](const std::string& name, const auto& find) {
    try {
      views.push_back(view(name, find()));
    } catch (const Error& error) {
      views.push_back({name, "", fmt::format("({})", error.what())});
    }
  };
  if (request.which == Globals) {
    for (const types::Object* object : names.package()->scope->objects()) {
      if (!object->is<types::Variable>()) continue;
      add(std::string(object->name), [&] { return *names.find_in(names.package(), object->name); });
    }
    return views;
  }
  if (!own_call(request.frame).is_exact) return views;
  std::set<std::string_view> seen;
  for (const Names::LocalName& local : names.locals()) {
    const std::string_view name = local.variable().name;
    const bool is_hidden = !seen.insert(name).second;
    const bool is_local = local.variable().role == NotedVariable::Role::Local;
    if (request.which != Both && is_local != (request.which == Locals)) continue;
    add(is_hidden ? fmt::format("({})", name) : std::string(name), [&] { return local.value(); });
  }
  std::ranges::reverse(views);
  return views;
}

Reply Inspector::answer(const Evaluate& request) {
  const Value value = Expression(request.expression).evaluate(names_in(request.frame));
  return Variables{view(request.expression, value)};
}

const Value& Inspector::opened(uint32_t handle) const {
  if (handle == 0 || handle > handles_.size()) fail("there is no such variable at this stop");
  return handles_[handle - 1];
}

std::vector<Printer::Child> Inspector::children(uint32_t handle, uint64_t start,
                                                uint64_t count) const {
  const Value& parent = opened(handle);
  std::vector<Printer::Child> found;
  if (!try_reading([&] { found = printer_.children(parent, start, count); }))
    fail("it leads to memory that cannot be read");
  return found;
}

Reply Inspector::answer(const ListChildren& request) {
  const uint64_t count =
      request.count == 0 ? kMostChildren : std::min(request.count, kMostChildren);
  Variables views;
  if (!request.wants_elements && has_elements(opened(request.handle))) return views;
  for (Printer::Child& child : children(request.handle, request.start, count)) {
    views.push_back(child.value ? view(std::move(child.name), *child.value)
                                : VariableView{std::move(child.name), "", std::move(child.text)});
  }
  return views;
}

Reply Inspector::answer(const Locate& request) const {
  constexpr uint64_t kMostWatchedBytes = 64 << 10;
  Value value;
  if (request.parent == 0) {
    value = Expression(request.expression).evaluate(names_in(request.frame));
  } else {
    for (const Printer::Child& child : children(request.parent, 0, kMostChildren)) {
      if (child.name == request.expression && child.value) value = *child.value;
    }
  }
  if (value.entry != nullptr) {
    return Watchpoint{.expression = request.expression,
                      .targets = {target_of_entry(value.entry->first, value.entry->second)},
                      .set_at = now_};
  }
  if (!value.is_addressable)
    fail("{} is not a variable, a field or an element", request.expression);
  if (value.type->size == 0 || value.type->size > kMostWatchedBytes) {
    fail("{} has {} bytes, and a watchpoint covers 1 to {}", request.expression, value.type->size,
         kMostWatchedBytes);
  }
  Value copy;
  if (!try_reading([&] { copy = Value::copy_of(value.type, value.memory); }))
    fail("it leads to memory that cannot be read");
  Watchpoint watchpoint{
      .expression = request.expression, .targets = {target_of(value)}, .set_at = now_};
  if (value.is(Kind::Map) && !copy.holds_nil()) watchpoint.targets.push_back(target_of_map(copy));
  return watchpoint;
}

Reply Inspector::answer(const PlanStep& request) const {
  const uint64_t goroutine = request.frame.goroutine;
  const auto [stack, place, is_exact] = own_call(request.frame);
  if (stack == nullptr) {
    const vm::Goroutine* g = find_goroutine(goroutine);
    const auto frame = g != nullptr ? own_frame_of(machine_.program(), *g) : std::nullopt;
    const bool is_entering = frame && !frame->call.function->is_library;
    return StepPlan{{is_entering ? StepKind::Into : StepKind::AnyGoroutine, goroutine},
                    activations_.lines().before(now_)};
  }
  const Activation& call = stack->calls()[stack->calls()[place].owner];
  // The way out of the library leads to the program's own call.
  const StepKind kind = request.kind == StepKind::Out && !is_exact ? StepKind::Over : request.kind;
  return StepPlan{{kind, goroutine, call.number},
                  kind == StepKind::Out    ? call.called_at
                  : kind == StepKind::Over ? call.lines.before(now_)
                                           : stack->lines.before(now_)};
}

}  // namespace minigo::tools::debug
