// Sysmon is the thread with no P that watches the others. It preempts a G that has had its time
// slice, takes the P from an M that is blocked in a system call, and polls if nobody else does.
// It also keeps a collection moving, and afterwards sweeps and gives free pages back.
#pragma once

#include <atomic>
#include <cstdint>
#include <thread>
#include <vector>

#include "runtime/sched/clock.h"
#include "runtime/sched/note.h"
#include "runtime/sched/procs_updater.h"
#include "runtime/sched/scavenger.h"
#include "runtime/sched/spin_lock.h"

namespace minigo::runtime {

struct P;
class Scheduler;

class Sysmon {
 public:
  static constexpr int64_t kTimeSlice = 10 * kMillisecond;

  explicit Sysmon(Scheduler& scheduler) : scheduler_(scheduler), scavenger_(scheduler) {}

  // A program with one goroutine and no timers has no use for sysmon, and starts faster without it.
  void ensure_started() {
    if (!is_started_.load(std::memory_order_relaxed)) start();
  }
  // Waits for the thread, if it was started. The scheduler must have been shut down.
  void join();

  ProcsUpdater& procs_updater() { return procs_updater_; }

  // One round. Returns whether it took any P.
  bool inspect(int64_t now);

 private:
  // A count that has had this value since that time.
  struct Observation {
    bool unchanged(uint64_t current, int64_t now);

    uint64_t count = ~uint64_t{0};
    int64_t since = 0;
  };
  struct Watch {
    Observation slice, syscall;
  };

  void start();
  void run();
  bool sleep_while_idle(int64_t now);
  bool inspect(P& p, Watch& watch, int64_t now);
  void poll_if_neglected(int64_t now);
  void print_trace_if_due(int64_t now);

  Scheduler& scheduler_;
  std::atomic<bool> is_started_ = false;
  ProcsUpdater procs_updater_{scheduler_};
  alignas(kCacheLine) std::vector<Watch> watches_;  // By P.
  Observation polls_;
  Scavenger scavenger_;
  int64_t next_trace_ = 0;
  Note note_;
  std::thread thread_;
};

}  // namespace minigo::runtime
