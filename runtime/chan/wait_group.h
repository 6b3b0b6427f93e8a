// sync.WaitGroup, working on the memory of the Go struct.
#pragma once

#include <atomic>
#include <cstdint>

#include "runtime/sched/g.h"

namespace minigo::runtime {

// In Go: struct { state uint64; semaphore uint32 }
struct WaitGroup {
  std::atomic<uint64_t> state;  // The counter in the high half, the waiters in the low half.
  uint32_t semaphore;
};

// Never parks.
Outcome add(G& g, WaitGroup& group, int64_t delta);
Outcome wait(G& g, WaitGroup& group);

}  // namespace minigo::runtime
