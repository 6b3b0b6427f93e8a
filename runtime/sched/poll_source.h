// What the scheduler needs of a poller: goroutines that are waiting for input or output, and a
// place for an idle thread to sleep. runtime/poll/ has the one that uses epoll.
#pragma once

#include <atomic>
#include <cstdint>

#include "runtime/sched/g.h"

namespace minigo::runtime {

class PollSource {
 public:
  bool has_waiters() const { return waiters_.load() > 0; }

  // Returns the Gs whose descriptors are ready, still Waiting. Never blocks.
  virtual GList poll() = 0;

  // Sleeps until a descriptor is ready, interrupt() is called or `timeout` passes (kNever for no
  // limit). One thread at a time.
  virtual void sleep(int64_t timeout) = 0;
  virtual void interrupt() = 0;

  // Readable when poll() has something to return. Only for use while there are waiters.
  virtual int file() const = 0;

 protected:
  ~PollSource() = default;

  std::atomic<int32_t> waiters_ = 0;
};

}  // namespace minigo::runtime
