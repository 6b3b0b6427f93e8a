#include "tools/seeded/seeded_host.h"

#include <algorithm>
#include <utility>

#include "runtime/sched/goroutine.h"
#include "runtime/sched/scheduler.h"

namespace minigo::tools {

int SeededHost::set_procs(runtime::M&, int procs) {
  return procs <= 0 ? procs_ : std::exchange(procs_, std::min(procs, runtime::PTable::kMaxProcs));
}

runtime::Outcome SeededHost::await_descriptor(runtime::G& g, int fd, short events) {
  descriptors_.push_back({fd, events, 0});
  waiters_.push_back(&g);
  return park(g, runtime::WaitReason::External);
}

bool SeededHost::wake_ready(runtime::M& m, int timeout_milliseconds) {
  runtime::PollSource& poller = m.scheduler.poll_source();
  const bool polling = poller.has_waiters();
  if (!polling && descriptors_.empty()) return false;
  descriptors_.push_back({polling ? poller.file() : -1, POLLIN, 0});
  ::poll(descriptors_.data(), descriptors_.size(), timeout_milliseconds);
  if (descriptors_.back().revents != 0) {
    for (runtime::GList gs = poller.poll(); !gs.empty();) ready(m, *gs.pop_front());
  }
  size_t kept = 0;
  for (size_t i = 0; i < waiters_.size(); ++i) {
    if (descriptors_[i].revents != 0) {
      ready(m, *waiters_[i]);
    } else {
      descriptors_[kept] = descriptors_[i];
      waiters_[kept++] = waiters_[i];
    }
  }
  descriptors_.resize(kept);
  waiters_.resize(kept);
  return true;
}

}  // namespace minigo::tools
