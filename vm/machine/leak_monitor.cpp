#include "vm/machine/leak_monitor.h"

#include <fmt/core.h>

#include <algorithm>

#include "runtime/sched/goroutine.h"
#include "vm/machine/machine.h"

namespace minigo::vm {

// A repeatable run gets no such goroutine: its schedule must be the same with and without the
// search, so its scheduling policy collects from time to time in either case.
void LeakMonitor::start(runtime::M& m) {
  if (m.scheduler.options().find_leaks && !m.scheduler.host().is_repeatable()) {
    start_system_goroutine(m, "watchForLeaks");
  }
}

runtime::Outcome LeakMonitor::pause_between_checks(Goroutine& g) {
  constexpr int64_t kShortestPause = 100 * runtime::kMillisecond;
  constexpr int64_t kPauseToCheckRatio = 20;
  return runtime::sleep(g, std::max(kShortestPause, kPauseToCheckRatio * last_check_nanoseconds_));
}

// The watcher's own timer would keep a deadlock from being seen, so it stops when there is one.
bool LeakMonitor::check(Goroutine& g) {
  runtime::Clock& clock = machine_.scheduler().clock();
  const int64_t start = clock.now();
  machine_.scheduler().collector().collect(*g.m);
  last_check_nanoseconds_ = clock.now() - start;
  return !all_blocked_;
}

void LeakMonitor::check_at_exit(runtime::M& m) {
  if (m.scheduler.options().find_leaks && m.scheduler.gs().live_count() > 1) {
    m.scheduler.collector().collect(m);
  }
}

void LeakMonitor::report(const runtime::Leaks& leaks) {
  all_blocked_ = leaks.all_blocked;
  if (leaks.all_blocked) return;  // The deadlock will be reported.

  std::vector<runtime::G*> unreported;
  for (runtime::G* g : leaks.lost) {
    if (!std::exchange(goroutine_of(*g).has_leaked, true)) unreported.push_back(g);
    main_has_leaked_ = main_has_leaked_ || g->id == 1;
  }
  const WaitExplainer& explainer = machine_.wait_explainer();
  if (!unreported.empty()) {
    found_leak_ = true;
    machine_.errors().report(
        fmt::format("goroutine leak: nothing that is still running can wake {}\n\n{}",
                    unreported.size() == 1 ? "this goroutine" : "these goroutines",
                    explainer.explain(machine_, unreported)));
  }
  if (machine_.ending().has_begun() && machine_.options().owns_process &&
      !leaks.held_by_globals.empty()) {
    machine_.errors().report(fmt::format(
        "note: still blocked at exit, but not leaked, as a package-level variable leads to what "
        "they wait on\n\n{}",
        explainer.explain(machine_, leaks.held_by_globals)));
  }
}

}  // namespace minigo::vm
