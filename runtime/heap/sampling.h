// Picks the allocations that a heap profile records. Every byte has the same small chance of being
// picked, so the distances between picks are exponential, and pprof can scale the counts back up.
//
// The allocator's fast path knows nothing of this. When a cache takes a run of slots, the run is
// cut short before the slot that holds the next pick, and that slot then makes a run of its own.
// Each shape counts its own distance, so that a cut in one run cannot favour another shape.
#pragma once

#include <array>
#include <cstddef>
#include <cstdint>

#include "runtime/types/size_classes.h"

namespace minigo::runtime {

// Its functions are called on allocating threads, with no lock of the heap held.
class AllocationSampler {
 public:
  virtual ~AllocationSampler() = default;

  // The mean number of bytes between samples. One picks every object, and zero none.
  virtual int64_t rate() const = 0;
  // `object` is about to be handed out. This must not allocate on the Go heap.
  virtual void sample(const void* object, size_t size) = 0;
};

// Where the next sample falls in each shape, for one AllocationCache.
class SampleSchedule {
 public:
  struct Run {
    size_t slots;
    bool is_sampled;  // Only ever a run of one slot.
  };

  explicit SampleSchedule(uint64_t seed) : seed_(seed) {}

  // How many of `slots`, which are at least one, the cache may take as a run.
  Run take(size_t shape, size_t slots, size_t slot_size, int64_t rate);
  // For the part of a run that was never used.
  void give_back(size_t shape, int64_t bytes) { bytes_to_sample_[shape] += bytes; }

 private:
  int64_t draw_distance();

  uint64_t seed_;
  int64_t rate_ = 0;  // Which the distances were drawn for.
  std::array<int64_t, kShapeCount> bytes_to_sample_{};
};

}  // namespace minigo::runtime
