#pragma once

#include <cstdint>
#include <limits>

namespace minigo::runtime {

inline constexpr int64_t kMicrosecond = 1000;
inline constexpr int64_t kMillisecond = 1000 * kMicrosecond;
inline constexpr int64_t kSecond = 1000 * kMillisecond;
inline constexpr int64_t kNever = std::numeric_limits<int64_t>::max();

// The seam through which the runtime and package time learn the time. This one reads the system's
// clocks; a seeded run overrides it.
class Clock {
 public:
  virtual ~Clock() = default;

  // Monotonic nanoseconds, always positive.
  virtual int64_t now();
  // Nanoseconds since 1970.
  virtual int64_t unix_now();

  // The monotonic time `duration` from now, or the last one before kNever if that overflows.
  int64_t after(int64_t duration);
};

}  // namespace minigo::runtime
