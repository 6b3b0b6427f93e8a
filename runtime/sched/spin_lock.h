#pragma once

#include <atomic>
#include <cstddef>

namespace minigo::runtime {

inline constexpr size_t kCacheLine = 64;

// Tells the processor that this thread is in a busy wait.
inline void relax_cpu(int times) {
  for (int i = 0; i < times; ++i) {
#if defined(__x86_64__)
    __builtin_ia32_pause();
#elif defined(__aarch64__)
    asm volatile("yield");
#endif
  }
}

// A lock for sections of a few dozen instructions. Unlike std::mutex it is one byte, is valid as
// zeroed Go memory, and unlocks with a plain store.
class SpinLock {
 public:
  void lock() {
    if (held_.exchange(true, std::memory_order_acquire)) [[unlikely]]
      wait_and_lock();
  }
  void unlock() { held_.store(false, std::memory_order_release); }

 private:
  void wait_and_lock();

  std::atomic<bool> held_ = false;
};

}  // namespace minigo::runtime
