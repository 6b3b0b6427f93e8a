// The protocol's requests that look at a stopped program. The numbers by which they name frames and
// variables last until it moves.
#pragma once

#include <variant>
#include <vector>

#include "tools/debug/dap_stream.h"
#include "tools/debug/session.h"

namespace minigo::tools::debug {

class DapViews {
 public:
  explicit DapViews(Session& session) : session_(session) {}

  void forget();

  // Each returns the body of the response.
  Json threads(const Json&);
  Json stack_trace(const Json& arguments);
  Json scopes(const Json& arguments);
  Json variables(const Json& arguments);
  Json evaluate(const Json& arguments);
  Json exception_info(const Json&);

  // What the arguments of dataBreakpointInfo name.
  Locate variable_named(const Json& arguments);

 private:
  using Container = std::variant<ListVariables, ListChildren>;

  FrameId frame_in(const Json& arguments);
  Container container_in(const Json& arguments) const;
  size_t refer_to(Container container);
  Json describe(const VariableView& view, const char* value_key);

  Session& session_;
  std::vector<FrameId> frames_;  // Both are counted from 1.
  std::vector<Container> containers_;
};

}  // namespace minigo::tools::debug
