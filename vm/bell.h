// A flag that a signal handler may raise, and a thread may wait for.
#pragma once

#include <semaphore.h>

#include <atomic>
#include <cerrno>
#include <chrono>

namespace minigo::vm {

class Bell {
 public:
  using Clock = std::chrono::steady_clock;

  Bell() { sem_init(&rings_, 0, 0); }
  ~Bell() { sem_destroy(&rings_); }
  Bell(const Bell&) = delete;
  Bell& operator=(const Bell&) = delete;

  void ring() {
    order_.fetch_add(1, std::memory_order_release);
    sem_post(&rings_);
  }

  // Each returns whether it rang.
  bool wait_for(Clock::duration patience) { return wait_until(Clock::now() + patience); }
  bool wait_until(Clock::time_point deadline) {
    constexpr std::chrono::seconds kSecond(1);
    const std::chrono::nanoseconds end = deadline.time_since_epoch();
    const timespec time{end / kSecond, (end % kSecond).count()};
    while (sem_clockwait(&rings_, CLOCK_MONOTONIC, &time) != 0) {
      if (errno != EINTR) return false;
    }
    order_.load(std::memory_order_acquire);
    return true;
  }

 private:
  sem_t rings_;
  // The semaphore orders memory already, but ThreadSanitizer does not know sem_clockwait.
  std::atomic<unsigned> order_ = 0;
};

}  // namespace minigo::vm
