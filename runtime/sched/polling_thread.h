// One idle M at a time sleeps in the poller, on behalf of all timers and descriptors. This class
// knows whether one is there, and when it will wake by itself.
#pragma once

#include <atomic>
#include <cstdint>
#include <optional>

#include "runtime/sched/m.h"
#include "runtime/sched/poll_source.h"

namespace minigo::runtime {

class PollingThread {
 public:
  PollingThread(Scheduler& scheduler, PollSource& source)
      : scheduler_(scheduler), source_(source) {}

  bool exists() const { return wakes_at_.load() != 0; }

  // Whether a goroutine waits for a descriptor that no thread is watching.
  bool has_unwatched_descriptors() const { return source_.has_waiters() && !exists(); }
  // Whether a timer falls due before the polling thread, if there is one, would wake.
  bool has_unwatched_timer() const;

  // Makes `m`, which has no P, the polling thread until a timer is due or a descriptor is ready.
  // Returns the Gs whose descriptors are. Empty if another M is there or there is nothing to await.
  std::optional<GList> wait(M& m);

  // Polls without waiting.
  GList poll();
  // How often an M has polled, which tells sysmon whether it must do so itself.
  uint32_t poll_count() const { return poll_count_.load(); }

  void wake();
  void wake_if_later_than(int64_t when);
  // For a new timer: wakes the polling thread if it would sleep too long, or an M to become it.
  void ensure_awake_at(int64_t when);

 private:
  std::optional<int64_t> claim();

  Scheduler& scheduler_;
  PollSource& source_;
  alignas(kCacheLine) std::atomic<int64_t> wakes_at_ = 0;  // Zero if there is no polling thread.
  std::atomic<uint32_t> poll_count_ = 0;
};

}  // namespace minigo::runtime
