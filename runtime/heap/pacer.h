// Decides how large the heap may grow, when marking must start if it is to end by then, and how
// many free pages are worth keeping.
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

  // The bytes of marking that allocation costs while a collection is under way.
  struct AssistRate {
    double per_byte = 0;
    double per_object = 0;  // Only in a stress test.
  };

  // The number of allocated bytes by which the next collection should end: GOGC percent more than
  // the last one had to look at, or less if a limit is near.
  uint64_t goal() const;
  // The number at which it starts.
  uint64_t trigger() const;
  // The number of new objects at which it starts, which only a stress test sets.
  uint64_t allocations_allowed() const;
  // The rate that gets `work` done between now, with `allocated` bytes, and the goal.
  AssistRate assist_rate(uint64_t work, uint64_t allocated) const;

  // The most that the heap's resident pages may come to, if any of them are free.
  uint64_t page_ceiling() const;
  // What they are brought down to in the background.
  uint64_t retained_bytes() const;
  void forget_some_of_peak() { recent_peak -= recent_peak / 16; }

  int gc_percent = 100;
  uint64_t stress_interval = 0;  // Zero is none.
  uint64_t hard_limit = 0;       // Zero is none.
  int64_t soft_limit = kNever;
  uint64_t recent_peak = 0;  // Of the pages in use.

  // As of the last collection.
  uint64_t live_bytes = 0;
  uint64_t scanned_bytes = 0;
  uint64_t root_bytes = 0;
  uint64_t charged_bytes = 0;  // Outside the heap, but counted against the hard limit.
  uint64_t span_bytes = 0;     // Likewise, against the soft one.
  uint64_t marking_work = 0;   // See MarkCounts::work.
  bool was_concurrent = false;
};

}  // namespace minigo::runtime
