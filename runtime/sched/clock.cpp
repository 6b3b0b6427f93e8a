#include "runtime/sched/clock.h"

#include <chrono>

namespace minigo::runtime {
namespace {

template <typename SystemClock>
int64_t read_nanoseconds() {
  return std::chrono::nanoseconds(SystemClock::now().time_since_epoch()).count();
}

}  // namespace

int64_t Clock::now() { return read_nanoseconds<std::chrono::steady_clock>(); }

int64_t Clock::unix_now() { return read_nanoseconds<std::chrono::system_clock>(); }

int64_t Clock::after(int64_t duration) {
  const int64_t start = now();
  return duration >= kNever - start ? kNever - 1 : start + duration;
}

}  // namespace minigo::runtime
