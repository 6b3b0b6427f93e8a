#pragma once

#include <atomic>
#include <cstdint>

namespace minigo::runtime {

// Where one thread sleeps until another wakes it. A wake-up that comes first is kept. It is a bare
// futex because std::binary_semaphore spins and yields before it sleeps.
class Note {
 public:
  void wake();
  void sleep();
  // For a wait that is often shorter than the two system calls that sleeping costs.
  void spin_then_sleep();
  // Returns whether it was woken.
  bool sleep_for(int64_t nanoseconds);

 private:
  enum State : uint32_t { Clear, Sleeping, Woken };
  std::atomic<uint32_t> state_ = Clear;
};

}  // namespace minigo::runtime
