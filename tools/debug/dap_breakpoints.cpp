#include "tools/debug/dap_breakpoints.h"

#include <algorithm>

#include "tools/debug/error.h"

namespace minigo::tools::debug {
namespace {

std::string text_in(const Json& object, const char* name) {
  const Json given = object.value(name, Json());
  return given.is_null() ? "" : given.get<std::string>();
}

}  // namespace

// One that cannot be set is reported as not verified, and the others are set all the same.
Json DapBreakpoints::replace(std::vector<int>& group, const Json& wanted,
                             const std::function<Json(const Json&)>& add) {
  if (!wanted.is_array()) fail("breakpoints must be an array");
  for (const int id : std::exchange(group, {})) session_.remove(id);
  Json results = Json::array();
  for (const Json& each : wanted) {
    try {
      if (!text_in(each, "hitCondition").empty() || !text_in(each, "logMessage").empty())
        fail("hit counts and log messages are not supported");
      results.push_back(add(each));
      results.back()["verified"] = true;
      group.push_back(results.back()["id"]);
    } catch (const Error& error) {
      results.push_back({{"verified", false}, {"message", error.what()}});
    }
  }
  return {{"breakpoints", results}};
}

Json DapBreakpoints::add(Breakpoint breakpoint, const Json& wanted) {
  breakpoint.condition = text_in(wanted, "condition");
  const Breakpoint& added = session_.add(std::move(breakpoint));
  return {{"id", added.id},
          {"line", added.line},
          {"source", {{"path", session_.source().path_of(added.file).native()}}}};
}

Json DapBreakpoints::set_on_lines(const Json& arguments) {
  const std::string path = arguments.at("source").at("path");
  return replace(on_lines_[path], arguments.value("breakpoints", Json::array()),
                 [&](const Json& each) {
                   const SourceIndex& source = session_.source();
                   return add(source.at_line(source.find_file(path), each.at("line")), each);
                 });
}

Json DapBreakpoints::set_on_functions(const Json& arguments) {
  return replace(on_functions_, arguments.at("breakpoints"), [&](const Json& each) {
    return add(session_.source().at_function(text_in(each, "name")), each);
  });
}

Json DapBreakpoints::describe_data(const Locate& variable) {
  try {
    const auto watchpoint = session_.ask<Watchpoint>(variable);
    const std::string id = std::to_string(described_.size() + 1);
    described_[id] = watchpoint;
    const bool is_shared = watchpoint.targets.back().call == 0;
    return {
        {"dataId", id},
        {"description", variable.expression},
        {"accessTypes", is_shared ? Json{"write", "read", "readWrite"} : Json::array({"write"})}};
  } catch (const Error& error) {
    return {{"dataId", nullptr}, {"description", error.what()}};
  }
}

Json DapBreakpoints::set_on_data(const Json& arguments) {
  return replace(on_data_, arguments.at("breakpoints"), [&](const Json& each) -> Json {
    const auto found = described_.find(text_in(each, "dataId"));
    if (found == described_.end()) fail("that dataId does not come from dataBreakpointInfo");
    if (!text_in(each, "condition").empty()) fail("a data breakpoint cannot have a condition");
    Watchpoint watchpoint = found->second;
    const std::string access = text_in(each, "accessType");
    watchpoint.on_read = access.starts_with("read");
    watchpoint.on_write = access != "read";
    return {{"id", session_.add(std::move(watchpoint)).id}};
  });
}

bool DapBreakpoints::is_on_function(int id) const {
  return std::ranges::count(on_functions_, id) != 0;
}

}  // namespace minigo::tools::debug
