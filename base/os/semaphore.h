// A counting semaphore that a signal handler may post, which std::counting_semaphore does not
// allow.
#pragma once

#include <semaphore.h>

#include <atomic>
#include <cerrno>
#include <chrono>

namespace minigo::base {

class Semaphore {
 public:
  using Clock = std::chrono::steady_clock;

  Semaphore() { sem_init(&count_, 0, 0); }
  ~Semaphore() { sem_destroy(&count_); }
  Semaphore(const Semaphore&) = delete;
  Semaphore& operator=(const Semaphore&) = delete;

  void post() {
    order_.fetch_add(1, std::memory_order_release);
    sem_post(&count_);
  }

  // Each returns whether it took a post before the time ran out.
  bool wait_for(Clock::duration timeout) { return wait_until(Clock::now() + timeout); }
  bool wait_until(Clock::time_point deadline) {
    constexpr std::chrono::seconds kSecond(1);
    const std::chrono::nanoseconds end = deadline.time_since_epoch();
    const timespec time{end / kSecond, (end % kSecond).count()};
    while (sem_clockwait(&count_, CLOCK_MONOTONIC, &time) != 0) {
      if (errno != EINTR) return false;
    }
    order_.load(std::memory_order_acquire);
    return true;
  }

 private:
  sem_t count_;
  // The semaphore orders memory already, but ThreadSanitizer does not know sem_clockwait.
  std::atomic<unsigned> order_ = 0;
};

}  // namespace minigo::base
