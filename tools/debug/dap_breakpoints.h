// The protocol's requests that set breakpoints. Each replaces a whole group: those of one file,
// those on functions, or those on data.
#pragma once

#include <functional>
#include <map>
#include <string>
#include <vector>

#include "tools/debug/dap_stream.h"
#include "tools/debug/session.h"

namespace minigo::tools::debug {

class DapBreakpoints {
 public:
  explicit DapBreakpoints(Session& session) : session_(session) {}

  // Each returns the body of the response.
  Json set_on_lines(const Json& arguments);
  Json set_on_functions(const Json& arguments);
  Json set_on_data(const Json& arguments);
  Json describe_data(const Locate& variable);

  bool is_on_function(int id) const;

 private:
  Json replace(std::vector<int>& group, const Json& wanted,
               const std::function<Json(const Json&)>& add);
  Json add(Breakpoint breakpoint, const Json& wanted);

  Session& session_;
  std::map<std::string, std::vector<int>> on_lines_;
  std::vector<int> on_functions_, on_data_;
  std::map<std::string, Watchpoint> described_;  // By their dataId.
};

}  // namespace minigo::tools::debug
