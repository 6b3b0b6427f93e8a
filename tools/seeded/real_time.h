// The real clock, for a run under --race that serves or calls other processes. They would not bear
// with a clock that says 2000 and jumps over every timeout. A benchmark needs the real one too.
#pragma once

#include <cstdint>
#include <optional>

#include "runtime/sched/clock.h"
#include "tools/network/simulated_network.h"
#include "tools/seeded/seeded_host.h"

namespace minigo::tools {

class RealTime {
 public:
  void follow(const SimulatedNetwork& network) { network_ = &network; }
  void turn_on() { is_turned_on_ = true; }  // For the rest of the run.

  // Whether the run's clock is now the real one.
  bool is_on() const {
    return is_turned_on_ || (network_ != nullptr && network_->needs_real_clock());
  }
  // Whether the run must really wait for its timers, even if its clock is still virtual.
  bool sets_pace() const {
    return is_turned_on_ || (network_ != nullptr && network_->needs_real_pace());
  }

  // The run's monotonic time, given what it last was. Real time goes on from where virtual time
  // left off, so the timers that are set keep their meaning.
  int64_t now(int64_t last);
  int64_t unix_now() { return system_.unix_now(); }

  // Waits that long, or until input from outside wakes a goroutine.
  static void wait(runtime::M& m, SeededHost& host, int64_t nanoseconds);

 private:
  const SimulatedNetwork* network_ = nullptr;
  bool is_turned_on_ = false;
  runtime::Clock system_;
  std::optional<int64_t> offset_;
};

}  // namespace minigo::tools
