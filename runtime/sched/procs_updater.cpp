#include "runtime/sched/procs_updater.h"

#include "runtime/sched/scheduler.h"

namespace minigo::runtime {

bool ProcsUpdater::is_active() const {
  const SchedulerOptions& options = scheduler_.options();
  if (!options.procs_rule.follows_changes || scheduler_.host().is_repeatable()) return false;
  const Request request = last_request_;
  return request == Request::None ? !options.procs_are_chosen : request == Request::Resume;
}

void ProcsUpdater::look_if_due(int64_t now) {
  if (!last_look_) last_look_ = now;
  if (now - *last_look_ < kSecond || !is_active()) return;
  last_look_ = now;
  const int procs = scheduler_.options().procs_rule.procs();
  if (procs != scheduler_.procs()) wanted_ = procs;
}

// If another M is stopping the world, the next look tries again.
void ProcsUpdater::apply(M& m) {
  const int procs = wanted_.exchange(0);
  if (procs != 0) scheduler_.world().try_set_procs(m, procs, [this] { return is_active(); });
}

void ProcsUpdater::resume(M& m) {
  scheduler_.world().set_procs(m, scheduler_.options().procs_rule.procs());
  last_request_ = Request::Resume;
}

}  // namespace minigo::runtime
