#include "runtime/sched/note.h"

#include <linux/futex.h>
#include <sys/syscall.h>
#include <unistd.h>

#include <ctime>

#include "runtime/sched/clock.h"
#include "runtime/sched/spin_lock.h"

namespace minigo::runtime {
namespace {

void futex(std::atomic<uint32_t>& word, int operation, uint32_t value, const timespec* timeout) {
  syscall(SYS_futex, &word, operation, value, timeout, nullptr, 0);
}

}  // namespace

void Note::wake() {
  if (state_.exchange(Woken) == Sleeping) futex(state_, FUTEX_WAKE_PRIVATE, 1, nullptr);
}

void Note::sleep() {
  uint32_t expected = Clear;
  state_.compare_exchange_strong(expected, Sleeping);
  while (state_.load() == Sleeping) futex(state_, FUTEX_WAIT_PRIVATE, Sleeping, nullptr);
  state_.exchange(Clear);  // Not a store: a second wake-up may just have come, and must be seen.
}

void Note::spin_then_sleep() {
  constexpr int kLooks = 200;
  for (int i = 0; i < kLooks && state_.load(std::memory_order_relaxed) != Woken; ++i) relax_cpu(8);
  sleep();
}

bool Note::sleep_for(int64_t nanoseconds) {
  uint32_t expected = Clear;
  if (state_.compare_exchange_strong(expected, Sleeping)) {
    const timespec timeout{nanoseconds / kSecond, nanoseconds % kSecond};
    futex(state_, FUTEX_WAIT_PRIVATE, Sleeping, &timeout);
  }
  return state_.exchange(Clear) == Woken;
}

}  // namespace minigo::runtime
