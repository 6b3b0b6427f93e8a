// Decides what goes wrong on the connections of one run, and keeps a log of it for the report.
//
// Each direction of each connection has a generator of its own, made from the seed and the
// connection's number. So a change to the order of other goroutines leaves its faults as they were.
#pragma once

#include <cstdint>
#include <deque>
#include <functional>
#include <list>
#include <optional>
#include <string>

#include "runtime/sched/random.h"
#include "runtime/sched/timer_heap.h"
#include "tools/network/network_options.h"

namespace minigo::tools::network {

class FaultInjector {
 public:
  FaultInjector(Faults faults, uint64_t seed) : faults_(faults), seed_(seed) {}

  runtime::Random new_generator();

  // How many bytes a read gets, of the `count` that it could.
  size_t read_size(runtime::Random& random, size_t count) const;
  // How long a write is held up on its way, which may be zero.
  int64_t delay(runtime::Random& random) const;
  // For a new direction: how many writes it carries before a reset, if it has one at all.
  std::optional<uint32_t> writes_before_reset(runtime::Random& random) const;

  void after(runtime::M& m, int64_t nanoseconds, std::function<void(runtime::M&)> action);

  void log(std::string line);
  std::string report() const;  // Empty if nothing was injected.

 private:
  struct Alarm : runtime::Timer {
    FaultInjector* owner = nullptr;
    std::function<void(runtime::M&)> action;
  };

  const Faults faults_;
  const uint64_t seed_;
  uint64_t generators_ = 0;
  std::list<Alarm> alarms_;
  std::deque<std::string> last_lines_;
  size_t line_count_ = 0;
};

}  // namespace minigo::tools::network
