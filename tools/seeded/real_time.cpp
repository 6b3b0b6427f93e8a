#include "tools/seeded/real_time.h"

#include <poll.h>

#include <algorithm>
#include <climits>

namespace minigo::tools {

int64_t RealTime::now(int64_t last) {
  if (!is_on()) return last;
  if (!offset_) offset_ = last - system_.now();
  return std::max(last, system_.now() + *offset_);
}

void RealTime::wait(runtime::M& m, SeededHost& host, int64_t nanoseconds) {
  const auto milliseconds = static_cast<int>(
      std::clamp<int64_t>((nanoseconds - 1) / runtime::kMillisecond + 1, 0, INT_MAX));
  if (!host.wake_ready(m, milliseconds)) poll(nullptr, 0, milliseconds);
}

}  // namespace minigo::tools
