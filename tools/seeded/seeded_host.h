// The computer that a seeded run sees: one thread and one P that pass for four processors.
#pragma once

#include <poll.h>

#include <vector>

#include "runtime/sched/host.h"

namespace minigo::tools {

class SeededHost final : public runtime::Host {
 public:
  static constexpr int kCpus = 4;

  bool is_repeatable() const override { return true; }
  int cpu_count() const override { return kCpus; }
  int initial_ps(int) const override { return 1; }
  int set_procs(runtime::M& m, int procs) override;
  void lock_os_thread(runtime::G&) override {}  // Every G is on the one thread already.
  // There is no other thread to hand the P to, so `g` parks until wake_ready finds `fd` ready.
  runtime::Outcome await_descriptor(runtime::G& g, int fd, short events) override;

  // Wakes the goroutines whose descriptors are ready, here or in the poller. Waits that long for
  // one, or for ever if it is negative. Returns whether any goroutine was waiting.
  bool wake_ready(runtime::M& m, int timeout_milliseconds);

 private:
  int procs_ = kCpus;  // What the program is told that GOMAXPROCS is.
  std::vector<pollfd> descriptors_;
  std::vector<runtime::G*> waiters_;  // One for each descriptor.
};

}  // namespace minigo::tools
