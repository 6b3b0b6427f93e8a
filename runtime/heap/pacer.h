// Decides when the next collection is due: when the heap has grown by GOGC percent of what the
// last one had to look at, or sooner if a limit is near.
#pragma once

#include <cstdint>
#include <limits>

namespace minigo::runtime {

struct Pacer {
  static constexpr uint64_t kNever = std::numeric_limits<int64_t>::max();
  // A heap is paced as if it were this much larger, or a small one would be collected all the time.
  static constexpr uint64_t kHeadroom = uint64_t{8} << 20;
  // However near a limit is, the program gets this far between collections.
  static constexpr uint64_t kMinGrowth = uint64_t{128} << 10;

  // The number of allocated bytes at which to collect.
  uint64_t goal() const;
  // The number of new objects at which to collect, which only a stress test sets.
  uint64_t allocations_allowed() const;

  int gc_percent = 100;
  uint64_t stress_interval = 0;  // Zero is none.
  uint64_t hard_limit = 0;       // Zero is none.
  int64_t soft_limit = kNever;
  uint64_t live_bytes = 0;  // As of the last collection, like those below.
  uint64_t scanned_bytes = 0;
  uint64_t root_bytes = 0;
  uint64_t charged_bytes = 0;  // Outside the heap, but counted against the hard limit.
};

}  // namespace minigo::runtime
