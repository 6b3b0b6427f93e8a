// The poller lets a G wait for a socket or a pipe without holding a thread. It is also where one
// idle M sleeps until the next timer.
//
// Descriptors are non-blocking and watched by edge. A reader calls check(), tries its system call,
// and on EAGAIN calls wait() and starts again; a wake-up may be spurious. A G that waits here is
// no deadlock, so a pipe that a signal handler writes to is also the way to wait for a signal.
//
// Lock order: a descriptor, then a timer heap.
#pragma once

#include <atomic>
#include <cstdint>
#include <memory>
#include <mutex>
#include <vector>

#include "base/os/semaphore.h"
#include "runtime/sched/poll_source.h"

namespace minigo::runtime {

struct PollDescriptor;

enum class PollMode : uint8_t { Read, Write };
enum class PollResult : uint8_t { Ready, Closed, DeadlineExceeded };

class Poller final : public PollSource {
 public:
  Poller();
  ~Poller();

  // For goroutines.

  // Starts to watch `fd`. Returns null and sets errno if it cannot, as for a regular file (EPERM).
  // The descriptor is not on the Go heap.
  PollDescriptor* open(int fd);

  // For a descriptor that a seeded run simulates. The kernel is not asked about it, and those that
  // wait for it do not count as waiting for the outside: only `notify` says that it is ready.
  PollDescriptor& open_unwatched(int fd);
  void notify(M& m, PollDescriptor& descriptor, PollMode mode);
  // From now on the kernel is asked too. Returns false and sets errno if it refuses.
  bool watch(PollDescriptor& descriptor);

  // Whether an operation may go ahead.
  PollResult check(G& g, PollDescriptor& descriptor, PollMode mode);

  // Parks until the descriptor may be ready, is closed or passes its deadline, and stores the
  // PollResult in `*result`. Any number of Gs may wait.
  Outcome wait(G& g, PollDescriptor& descriptor, PollMode mode, uint64_t* result);

  // `when` is a time of Clock::now(): zero for no deadline, and any other past time expires it.
  void set_deadline(G& g, PollDescriptor& descriptor, PollMode mode, int64_t when);

  // Stops watching and wakes every waiter with Closed. Call it before closing the file descriptor.
  void close(G& g, PollDescriptor& descriptor);

  // Recycles a closed descriptor, once no goroutine can use it again.
  void release(PollDescriptor& descriptor);

  bool owns_file(int fd) const { return ever_opened_ && (fd == epoll_ || fd == wake_file_); }

  GList poll() override;
  void sleep(int64_t timeout) override;
  void interrupt() override;
  int file() const override { return epoll_; }

 private:
  friend struct PollDescriptor;

  bool create_files();
  GList become_ready(PollDescriptor& descriptor, PollMode mode);
  GList take_waiters(PollDescriptor& descriptor, PollMode mode, PollResult result);

  std::atomic<bool> interrupted_ = false;
  std::atomic<bool> ever_opened_ = false;
  // Sleeps wait here until the first `watch` has made the two files, so timers need no descriptor.
  base::Semaphore wake_without_files_;
  int epoll_ = -1;
  int wake_file_ = -1;

  std::mutex mutex_;  // Guards the two lists. Descriptors outlive their files: events come late.
  std::vector<std::unique_ptr<PollDescriptor>> all_;
  std::vector<PollDescriptor*> free_;
};

}  // namespace minigo::runtime
