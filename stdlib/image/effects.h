// Decides whether a program could tell when a library variable gets its value.
//
// It could if computing the value reads or changes anything that the program can also change or
// read: the environment, a clock, another variable. The search follows the calls that the source
// names. A function with no body counts as such a thing, unless it is known only to compute.
#pragma once

#include <unordered_map>

#include "frontend/types/info.h"

namespace minigo::stdlib::image {

class Effects {
 public:
  // Every body in the library must have been checked.
  bool depends_on_timing(const types::Initializer& initializer);

 private:
  template <typename Id>
  bool in_children(const types::FileInfo& info, Id id);
  bool in(const types::FileInfo& info, syntax::ExpressionId id);
  bool in(const types::FileInfo& info, syntax::StatementId id);
  bool in_call(const types::FileInfo& info, syntax::ExpressionId callee);

  // False also for those whose search is under way.
  std::unordered_map<const types::Function*, bool> verdicts_;
};

}  // namespace minigo::stdlib::image
