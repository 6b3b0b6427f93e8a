// The most recent collections, for runtime.MemStats.
#pragma once

#include <cstddef>
#include <cstdint>
#include <mutex>
#include <vector>

namespace minigo::vm {

struct Pause {
  uint64_t collection;  // Numbered from 1.
  uint64_t nanoseconds;
  uint64_t unix_end;
};

class PauseLog {
 public:
  static constexpr size_t kCapacity = 256;

  void add(const Pause& pause) {
    const std::lock_guard lock(mutex_);
    if (pauses_.size() == kCapacity) pauses_.erase(pauses_.begin());
    pauses_.push_back(pause);
  }

  std::vector<Pause> recent() {
    const std::lock_guard lock(mutex_);
    return pauses_;
  }

 private:
  std::mutex mutex_;
  std::vector<Pause> pauses_;
};

}  // namespace minigo::vm
