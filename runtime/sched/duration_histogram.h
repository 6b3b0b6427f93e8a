// Counts durations in buckets that grow with them: four for each doubling, so that a bucket's
// bounds are within a quarter of each other. Any thread may add to it.
#pragma once

#include <algorithm>
#include <array>
#include <atomic>
#include <bit>
#include <cstddef>
#include <cstdint>

namespace minigo::runtime {

class DurationHistogram {
 public:
  static constexpr size_t kBuckets = 160;  // The last has no upper bound, and starts at 32 minutes.

  // The shortest duration that a bucket counts, in nanoseconds.
  static constexpr int64_t lower_bound(size_t bucket) {
    if (bucket < kSteps) return static_cast<int64_t>(bucket);
    return static_cast<int64_t>((kSteps + bucket % kSteps) << (bucket / kSteps - 1));
  }

  void add(int64_t nanoseconds) {
    const auto duration = static_cast<uint64_t>(std::max<int64_t>(nanoseconds, 0));
    const size_t doublings = std::bit_width(duration / (2 * kSteps));
    const size_t bucket = doublings * kSteps + (duration >> doublings);
    counts_[std::min(bucket, kBuckets - 1)].fetch_add(1, std::memory_order_relaxed);
  }

  uint64_t count(size_t bucket) const { return counts_[bucket].load(std::memory_order_relaxed); }

 private:
  static constexpr size_t kSteps = 4;

  std::array<std::atomic<uint64_t>, kBuckets> counts_ = {};
};

}  // namespace minigo::runtime
