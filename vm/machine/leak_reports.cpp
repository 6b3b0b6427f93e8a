// When a machine looks for leaks, and what it says of them. runtime/sched/leaks.h finds them.
#include <fmt/core.h>

#include <algorithm>

#include "runtime/sched/goroutine.h"
#include "runtime/sched/leaks.h"
#include "vm/machine/explanation.h"
#include "vm/machine/machine.h"

namespace minigo::vm {

void Machine::on_leaks(const runtime::Leaks& leaks) {
  all_blocked_ = leaks.all_blocked;
  if (leaks.all_blocked) return;  // The deadlock will be reported.

  std::vector<runtime::G*> unreported;
  for (runtime::G* g : leaks.lost) {
    if (!std::exchange(goroutine_of(*g).has_leaked, true)) unreported.push_back(g);
    main_has_leaked_ = main_has_leaked_ || g->id == 1;
  }
  if (!unreported.empty()) {
    found_leak_ = true;
    report(fmt::format("goroutine leak: nothing that is still running can wake {}\n\n{}",
                       unreported.size() == 1 ? "this goroutine" : "these goroutines",
                       explain_waits(*this, unreported)));
  }
  if (ending_ && options_.owns_process && !leaks.held_by_globals.empty()) {
    report(fmt::format(
        "note: still blocked at exit, but not leaked, as a package-level variable leads to what "
        "they wait on\n\n{}",
        explain_waits(*this, leaks.held_by_globals)));
  }
}

// A program that allocates little would otherwise never be checked while it runs.
runtime::Outcome Machine::pause_between_leak_checks(Goroutine& g) {
  constexpr int64_t kShortestPause = 100 * runtime::kMillisecond;
  constexpr int64_t kPauseToCheckRatio = 20;
  const auto last_check = static_cast<int64_t>(heap_.statistics().last_pause_nanoseconds);
  return runtime::sleep(g, std::max(kShortestPause, kPauseToCheckRatio * last_check));
}

// The checker's own timer would keep a deadlock from being seen, so it stops when there is one.
bool Machine::check_for_leaks(Goroutine& g) {
  scheduler_.collect(*g.m);
  return !all_blocked_;
}

}  // namespace minigo::vm
