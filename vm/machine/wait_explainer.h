// Words the part of a deadlock or leak report that says who waits for what. This base class adds
// nothing to the report; tools/stuck/ has the one that minigo's commands use.
#pragma once

#include <span>
#include <string>

#include "runtime/sched/g.h"

namespace minigo::vm {

class Machine;

class WaitExplainer {
 public:
  static const WaitExplainer& plain();

  // No goroutine is running.
  virtual std::string explain(Machine&, std::span<runtime::G* const> /*stuck*/) const { return ""; }

 protected:
  ~WaitExplainer() = default;
};

inline const WaitExplainer& WaitExplainer::plain() {
  static const struct Plain final : WaitExplainer {
  } explainer;
  return explainer;
}

}  // namespace minigo::vm
