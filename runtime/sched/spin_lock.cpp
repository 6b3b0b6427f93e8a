#include "runtime/sched/spin_lock.h"

#include <algorithm>
#include <chrono>
#include <thread>

namespace minigo::runtime {

// Backing off lets the holder make several operations in a row while the cache line is its own. A
// long wait means that the kernel has descheduled the holder, which then needs this processor.
void SpinLock::wait_and_lock() {
  constexpr int kSpinningAttempts = 10;
  constexpr int kYieldingAttempts = 30;
  for (int attempt = 0;; ++attempt) {
    if (attempt < kSpinningAttempts) {
      relax_cpu(4 << std::min(attempt, 5));
    } else if (attempt < kYieldingAttempts) {
      std::this_thread::yield();
    } else {
      std::this_thread::sleep_for(std::chrono::microseconds(50));
    }
    if (!held_.load(std::memory_order_relaxed) &&
        !held_.exchange(true, std::memory_order_acquire)) {
      return;
    }
  }
}

}  // namespace minigo::runtime
