// Decides whether goroutines wait for locks that will never be released, while others may still
// run.
//
// Go lets any goroutine unlock a mutex, so this is no proof. It is asked only about goroutines that
// have waited for a long time.
#pragma once

#include <cstdint>
#include <functional>
#include <map>
#include <vector>

#include "runtime/sched/g.h"

namespace minigo::vm {
class Machine;
}

namespace minigo::tools {

bool waits_for_lock(const runtime::G& g);

class LockWaits {
 public:
  // From the weakest to the strongest. The weaker ones fit a mutex that is used as a semaphore.
  enum class Evidence : uint8_t {
    None,
    StuckHolder,     // The holder has ended, or has long been blocked.
    WaitsForItself,  // The holder is the one that waits.
    Cycle,
  };

  // No goroutine is running.
  LockWaits(vm::Machine& machine, const std::function<bool(const runtime::G&)>& has_waited_long);

  Evidence evidence() const;

 private:
  // The others that hold the lock that each goroutine waits for.
  std::map<uint64_t, std::vector<uint64_t>> holders_;
  bool has_stuck_holder_ = false;
  bool has_self_wait_ = false;
};

}  // namespace minigo::tools
