// The queues of Gs parked on semaphores, found by address, so that a sync.Mutex needs no room for
// a queue of its own.
//
// Within a bucket the first waiters of the queues form a digital search tree: at depth d, bit d of
// the address's hash picks the child. That needs no allocation and no balancing.
#pragma once

#include <array>
#include <cstdint>

#include "runtime/sched/g.h"
#include "runtime/sched/spin_lock.h"

namespace minigo::runtime {

class SemaphoreTable {
 public:
  class alignas(kCacheLine) Bucket {
   public:
    // The queue is that of `waiter.object`.
    void push(Waiter& waiter, bool at_front);
    Waiter* pop(const void* address);

    SpinLock lock;  // Guards the queues, and the counts of the semaphores that hash here.

   private:
    Waiter** find(const void* address);

    Waiter* root_ = nullptr;
  };

  Bucket& bucket(const void* address) {
    return buckets_[(reinterpret_cast<uintptr_t>(address) / sizeof(uint32_t)) % kBuckets];
  }

 private:
  static constexpr size_t kBuckets = 251;
  std::array<Bucket, kBuckets> buckets_;
};

}  // namespace minigo::runtime
