#include "runtime/sched/host.h"

#include <poll.h>

#include <algorithm>

#include "runtime/sched/goroutine.h"
#include "runtime/sched/syscall.h"

namespace minigo::runtime {

Host& Host::plain() {
  static struct Plain final : Host {
  } host;
  return host;
}

int Host::cpu_count() const { return cpus_at_start(); }

int Host::initial_ps(int procs) const { return std::clamp(procs, 1, PTable::kMaxProcs); }

int Host::set_procs(M& m, int procs) {
  if (procs > 0) m.scheduler.sysmon().procs_updater().suspend();
  return m.scheduler.world().set_procs(m, procs);
}

void Host::lock_os_thread(G& g) { runtime::lock_os_thread(g); }

Outcome Host::await_descriptor(G& g, int fd, short events) {
  pollfd awaited{fd, events, 0};
  enter_syscall(g);
  ::poll(&awaited, 1, -1);
  return exit_syscall(g);
}

}  // namespace minigo::runtime
