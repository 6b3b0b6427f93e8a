// Decides, tick by tick, whether a process that is obeying one Run has reached its stop.
#pragma once

#include <optional>
#include <vector>

#include "tools/debug/debuggee.h"
#include "tools/debug/expression.h"
#include "tools/debug/watches.h"

namespace minigo::tools::debug {

class Stopper {
 public:
  Stopper(Debuggee& debuggee, vm::Machine& machine, const Activations& activations, Run run);

  std::optional<Stop> check(Tick now, const Moment& moment) {
    const bool is_of_interest = now >= run_.until || !watches_.empty() ||
                                moment.kind == Moment::Kind::Line ||
                                moment.kind == Moment::Kind::Returned;
    return is_of_interest ? check_closely(now, moment) : std::nullopt;
  }

  // A step whose goroutine leaves the program's own code ends at the next line of any.
  void note_left_own_code(uint64_t goroutine);

  Run::Mode mode() const { return run_.mode; }
  const Step& step() const { return run_.step; }
  Watches& watches() { return watches_; }

 private:
  std::optional<Stop> check_closely(Tick now, const Moment& moment);
  std::optional<Stop> find_breakpoint(Tick now, const Moment& moment) const;
  bool ends_step(const Moment& moment) const;

  Debuggee& debuggee_;
  Run run_;
  std::vector<std::optional<Expression>> conditions_;  // One for each breakpoint.
  Watches watches_;
  std::optional<Stop> last_hit_;  // Of a scan.
};

}  // namespace minigo::tools::debug
