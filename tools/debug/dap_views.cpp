#include "tools/debug/dap_views.h"

#include <algorithm>

#include "tools/debug/error.h"

namespace minigo::tools::debug {

void DapViews::forget() {
  frames_.clear();
  containers_.clear();
}

Json DapViews::threads(const Json&) {
  Json list = Json::array();
  for (const GoroutineView& each : session_.ask<Goroutines>(ListGoroutines{})) {
    list.push_back(
        {{"id", each.id},
         {"name", fmt::format("[Go {}] {} ({})", each.id, each.place.function, each.state)}});
  }
  return {{"threads", list}};
}

Json DapViews::stack_trace(const Json& arguments) {
  constexpr uint32_t kMostFrames = 1000;
  const uint64_t goroutine = arguments.at("threadId");
  const auto frames = session_.ask<Frames>(ListFrames{goroutine, kMostFrames});
  const size_t start = arguments.value("startFrame", 0U), levels = arguments.value("levels", 0U);
  Json list = Json::array();
  for (size_t depth = start; depth < frames.size() && (levels == 0 || depth < start + levels);
       ++depth) {
    const FrameView& view = frames[depth];
    frames_.push_back({goroutine, static_cast<uint32_t>(depth)});
    Json frame = {
        {"id", frames_.size()}, {"name", view.function}, {"line", view.line}, {"column", 1}};
    // The library's source is inside minigo, where an editor cannot open it.
    if (view.is_library) {
      frame["presentationHint"] = "subtle";
    } else {
      const std::filesystem::path path = session_.source().path_of(view.file);
      frame["source"] = {{"name", path.filename().native()}, {"path", path.native()}};
    }
    list.push_back(std::move(frame));
  }
  return {{"stackFrames", list}, {"totalFrames", frames.size()}};
}

FrameId DapViews::frame_in(const Json& arguments) {
  const Json given = arguments.value("frameId", Json());
  if (given.is_null()) return session_.own_frame(session_.stop().goroutine);
  const size_t id = given;
  if (id == 0 || id > frames_.size()) fail("there is no frame {} at this stop", given.dump());
  return frames_[id - 1];
}

DapViews::Container DapViews::container_in(const Json& arguments) const {
  const size_t reference = arguments.at("variablesReference");
  if (reference == 0 || reference > containers_.size())
    fail("there is no such variable at this stop");
  return containers_[reference - 1];
}

size_t DapViews::refer_to(Container container) {
  containers_.push_back(container);
  return containers_.size();
}

Json DapViews::scopes(const Json& arguments) {
  const FrameId frame = frame_in(arguments);
  const auto scope = [&](const char* name, ListVariables::Which which) -> Json {
    return {{"name", name},
            {"variablesReference", refer_to(ListVariables{frame, which})},
            {"expensive", false}};
  };
  return {{"scopes", Json::array({scope("Locals", ListVariables::Which::Both),
                                  scope("Globals", ListVariables::Which::Globals)})}};
}

Json DapViews::describe(const VariableView& view, const char* value_key) {
  Json described = {
      {value_key, view.value},
      {"type", view.type},
      {"variablesReference", view.handle == 0 ? 0 : refer_to(ListChildren{view.handle})}};
  if (view.elements != 0)
    described["indexedVariables"] = std::min<uint64_t>(view.elements, INT32_MAX);
  return described;
}

Json DapViews::variables(const Json& arguments) {
  Container container = container_in(arguments);
  if (auto* children = std::get_if<ListChildren>(&container)) {
    children->start = arguments.value("start", 0U);
    children->count = arguments.value("count", 0U);
    children->wants_elements = arguments.value("filter", "") != "named";
  }
  const auto ask = [&](const auto& question) { return session_.ask<Variables>(question); };
  Json list = Json::array();
  for (const VariableView& view : std::visit(ask, container)) {
    list.push_back(describe(view, "value"));
    list.back()["name"] = view.name;
  }
  return {{"variables", list}};
}

Json DapViews::evaluate(const Json& arguments) {
  const Evaluate question{frame_in(arguments), arguments.at("expression")};
  return describe(session_.ask<Variables>(question).front(), "result");
}

Json DapViews::exception_info(const Json&) {
  const Stop& stop = session_.stop();
  const char* kind = stop.reason == Reason::Race       ? "race"
                     : stop.reason == Reason::Panic    ? "panic"
                     : stop.reason == Reason::Deadlock ? "deadlock"
                     : stop.reason == Reason::Leak     ? "leak"
                     : stop.reason == Reason::CutOff   ? "cut off"
                                                       : nullptr;
  if (kind == nullptr) fail("the program has not stopped at a panic, a deadlock, a race or a leak");
  return {{"exceptionId", kind}, {"description", stop.text}, {"breakMode", "unhandled"}};
}

Locate DapViews::variable_named(const Json& arguments) {
  Locate variable{frame_in(arguments), arguments.at("name")};
  if (arguments.value("variablesReference", Json()).is_null() ||
      arguments["variablesReference"] == 0)
    return variable;
  const Container container = container_in(arguments);
  if (const auto* children = std::get_if<ListChildren>(&container)) {
    variable.parent = children->handle;
  } else {
    variable.frame = std::get<ListVariables>(container).frame;
  }
  return variable;
}

}  // namespace minigo::tools::debug
