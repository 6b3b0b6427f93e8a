#include "runtime/heap/pacer.h"

#include <algorithm>

namespace minigo::runtime {

uint64_t Pacer::goal() const {
  const auto room_below = [this](uint64_t limit) { return limit - std::min(limit, live_bytes); };
  uint64_t growth = room_below(static_cast<uint64_t>(soft_limit));
  if (gc_percent >= 0) {
    const uint64_t paced = live_bytes + root_bytes + kHeadroom;
    growth = std::min(growth, paced / 100 * static_cast<uint64_t>(gc_percent));
  }
  // At the hard limit an allocation fails without collecting first, so collect well before that.
  if (hard_limit != 0) growth = std::min(growth, room_below(hard_limit - charged_bytes) / 4);
  return live_bytes + std::max(growth, kMinGrowth);
}

uint64_t Pacer::allocations_allowed() const {
  if (stress_interval == 0 || gc_percent < 0) return kNever;
  // The interval stretches with the heap, or a large program would take quadratic time.
  constexpr uint64_t kScannedBytesPerAllocation = 8 << 10;
  return std::clamp(scanned_bytes / kScannedBytesPerAllocation, std::min(stress_interval, kNever),
                    kNever);
}

}  // namespace minigo::runtime
