// Sysmon is the thread with no P that watches the others. It preempts a G that has had its time
// slice, takes the P from an M that is blocked in a system call, and polls if nobody else does.
#pragma once

#include <cstdint>
#include <thread>
#include <vector>

#include "runtime/sched/clock.h"
#include "runtime/sched/note.h"

namespace minigo::runtime {

struct P;
class Scheduler;

class Sysmon {
 public:
  static constexpr int64_t kTimeSlice = 10 * kMillisecond;

  explicit Sysmon(Scheduler& scheduler) : scheduler_(scheduler) {}
  // Waits for the thread, if started. The scheduler must have been shut down.
  ~Sysmon();

  void start();
  void wake() { note_.wake(); }

  // One round. Returns whether it took any P.
  bool inspect(int64_t now);

 private:
  // A count that has had this value since that time.
  struct Sighting {
    bool unchanged(uint64_t current, int64_t now);

    uint64_t count = ~uint64_t{0};
    int64_t since = 0;
  };
  struct Watch {
    Sighting slice, syscall;
  };

  void run();
  bool doze_while_idle();
  bool inspect(P& p, Watch& watch, int64_t now);
  void poll_if_neglected(int64_t now);
  void print_trace_if_due(int64_t now);

  Scheduler& scheduler_;
  std::vector<Watch> watches_;  // By P.
  Sighting polls_;
  int64_t next_trace_ = 0;
  Note note_;
  std::thread thread_;
};

}  // namespace minigo::runtime
