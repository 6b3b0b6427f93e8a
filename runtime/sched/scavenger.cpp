#include "runtime/sched/scavenger.h"

#include <algorithm>
#include <thread>
#include <utility>

#include "runtime/sched/scheduler.h"

namespace minigo::runtime {
namespace {

constexpr int64_t kLongestWithoutCollection = 120 * kSecond;
// Ten of these halve the peak that the heap keeps pages for.
constexpr int64_t kDecayInterval = 200 * kMillisecond;

}  // namespace

bool Scavenger::work(int64_t now) {
  const uint64_t collections = scheduler_.collector().log().count();
  if (std::exchange(collections_, collections) != collections) {
    collection_due_ = now + kLongestWithoutCollection;
    next_decay_ = now + kDecayInterval;
    is_sweeping_ = has_surplus_ = true;
  }
  if (collection_due_ != 0 && now >= collection_due_) {
    collection_due_ = now + kLongestWithoutCollection;
    if (scheduler_.heap().gc_percent() >= 0) request_collection();
  }
  if (next_decay_ != 0 && now >= next_decay_) {
    has_surplus_ = true;
    next_decay_ = scheduler_.heap().forget_some_of_peak() ? now + kDecayInterval : 0;
  }
  while (sweep_or_release()) {
    if (scheduler_.clock().now() - now > kMillisecond) return true;
    std::this_thread::yield();  // An M may be waiting for the heap's lock.
  }
  return false;
}

bool Scavenger::sweep_or_release() {
  if (is_sweeping_ && scheduler_.heap().sweep_some()) return true;
  if (std::exchange(is_sweeping_, false)) scheduler_.collector().note_end_of_sweeping(nullptr);
  has_surplus_ = has_surplus_ && scheduler_.heap().release_some();
  return has_surplus_;
}

// A program that has gone quiet would otherwise keep its last garbage for ever.
void Scavenger::request_collection() {
  scheduler_.collector().request_periodic();
  SchedulerLock lock = scheduler_.lock();
  if (P* idle = scheduler_.ps().take_idle(lock)) scheduler_.threads().start_m(lock, *idle, false);
}

int64_t Scavenger::time_until_work(int64_t now) const {
  if (collections_ != scheduler_.collector().log().count()) return 0;
  const int64_t next = next_decay_ != 0 ? next_decay_ : collection_due_;
  return next == 0 ? kLongestWithoutCollection : std::max<int64_t>(next - now, 0);
}

}  // namespace minigo::runtime
