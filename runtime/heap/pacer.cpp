#include "runtime/heap/pacer.h"

#include <algorithm>

namespace minigo::runtime {
namespace {

uint64_t less_or_zero(uint64_t from, uint64_t taken) { return from - std::min(from, taken); }

}  // namespace

uint64_t Pacer::goal() const {
  // The soft limit is also for the roots, the spans' own records, and slots that stand empty.
  const auto limit = static_cast<uint64_t>(soft_limit);
  const uint64_t for_objects = less_or_zero(limit - limit / 10, root_bytes + span_bytes);
  // A program that needs more than the limit must still get on with its work.
  uint64_t growth = std::max(less_or_zero(for_objects, live_bytes), scanned_bytes / 8);
  if (limit == kNever) growth = kNever - live_bytes;
  if (gc_percent >= 0) {
    const uint64_t paced = live_bytes + root_bytes + kHeadroom;
    growth = std::min(growth, paced / 100 * static_cast<uint64_t>(gc_percent));
  }
  // Passing the hard limit stops the world for a whole collection, so stay well away from it.
  if (hard_limit != 0) {
    growth = std::min(growth, less_or_zero(hard_limit, charged_bytes + live_bytes) / 2);
  }
  return live_bytes + std::max(growth, kMinGrowth);
}

uint64_t Pacer::trigger() const {
  return was_concurrent ? goal() - (goal() - live_bytes) / 5 : goal();
}

uint64_t Pacer::allocations_allowed() const {
  if (stress_interval == 0 || gc_percent < 0) return kNever;
  // The interval stretches with the heap, or a large program would take quadratic time.
  constexpr uint64_t kScannedBytesPerAllocation = 8 << 10;
  return std::clamp(scanned_bytes / kScannedBytesPerAllocation, std::min(stress_interval, kNever),
                    kNever);
}

Pacer::AssistRate Pacer::assist_rate(uint64_t work, uint64_t allocated) const {
  const uint64_t runway = std::max(less_or_zero(goal(), allocated), (goal() - live_bytes) / 8);
  AssistRate rate{static_cast<double>(work) / static_cast<double>(runway)};
  // A stress test spreads marking thinly, so that the program does much in the middle of it.
  if (const uint64_t interval = allocations_allowed(); interval != kNever) {
    rate.per_object = static_cast<double>(work) / static_cast<double>(interval);
  }
  return rate;
}

uint64_t Pacer::page_ceiling() const {
  const uint64_t soft = less_or_zero(static_cast<uint64_t>(soft_limit), root_bytes + span_bytes);
  // Pages that the goal needs would only be faulted in again at once.
  return std::min(std::max(soft, goal() + goal() / 16), hard_limit == 0 ? kNever : hard_limit);
}

// Faulting pages in again is slow, so it keeps those that the next cycle is likely to need.
uint64_t Pacer::retained_bytes() const {
  const uint64_t needed = std::max(recent_peak, std::min(goal(), 2 * live_bytes + kHeadroom));
  return std::min(needed + needed / 8, page_ceiling());
}

}  // namespace minigo::runtime
