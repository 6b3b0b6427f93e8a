// sync.WaitGroup, working on the memory of the Go struct.
//
// A group that a member of a bubble adds to belongs to that bubble until a wait for it has ended.
// Only then is the wait durable. As in Go, a package-level variable never belongs to one.
#pragma once

#include <atomic>
#include <cstdint>

#include "runtime/sched/g.h"

namespace minigo::runtime {

// In Go: struct { state uint64; semaphore, bubble uint32 }
struct WaitGroup {
  static constexpr uint64_t kInBubble = uint64_t{1} << 31;  // A bit of `state`.

  std::atomic<uint64_t> state;  // The counter in the high half, the waiters in the low half.
  uint32_t semaphore;
  std::atomic<uint32_t> bubble;  // An id, which counts only with kInBubble.
};

bool is_idle(const WaitGroup& group);  // Its counter is zero.
bool has_waiters(const WaitGroup& group);

// Never parks.
Outcome add(G& g, WaitGroup& group, int64_t delta);
Outcome wait(G& g, WaitGroup& group);

}  // namespace minigo::runtime
