// Shares out the marking that goes on beside the program. There are no worker goroutines: an M
// marks for a short turn while it holds a P, so it soon looks for goroutines again, and the world
// never stops in the middle of a turn. It does so for one of three reasons (MarkRole):
//
//   Idle      Its P has nothing to run.
//   Periodic  No P is idle, and sysmon has asked for a share of its time.
//   Assist    Its goroutine has allocated. The first two kinds earn credit, which pays for that if
//             there is enough. Otherwise the goroutine marks, and if it finds nothing to mark, as
//             while another P follows one long list, it parks until others have done its share.
//
// Whoever ends a turn and leaves nothing to do asks the Collector to finish.
#pragma once

#include <array>
#include <atomic>
#include <cstdint>
#include <deque>
#include <mutex>
#include <optional>

#include "runtime/events/event.h"
#include "runtime/gc/marker.h"
#include "runtime/sched/g.h"

namespace minigo::runtime {

class Collection;
class Scheduler;

class MarkWorkers {
 public:
  // Counts an M as busy for as long as it holds work that others cannot see.
  class Turn {
   public:
    Turn(MarkWorkers& workers, M& m);
    ~Turn();
    Turn(const Turn&) = delete;
    Turn& operator=(const Turn&) = delete;

    Marker& marker() { return *marker_; }

   private:
    MarkWorkers& workers_;
    M& m_;
    const bool was_collecting_;
    std::optional<Marker> marker_;
  };

  // Nanoseconds of marking in all, by MarkRole.
  using Times = std::array<int64_t, 3>;

  MarkWorkers(Scheduler& scheduler, MarkQueue& queue) : scheduler_(scheduler), queue_(queue) {}

  // These three need the world stopped. The first returns whether all marking is done.
  bool mark_in_pause(M& m, int64_t nanoseconds);
  void begin(Collection& collection);
  // Returns the parked assists, for the caller to wake.
  GList end();

  bool is_marking() const { return is_marking_.load(); }
  Times times() const { return {times_[0], times_[1], times_[2]}; }

  bool has_work_for_idle_p() const;
  void mark_while_idle(M& m);

  // For sysmon. Returns whether marking is going on.
  bool ask_for_share(int64_t now);
  void give_share(M& m);

  // `g` is at a safe point, and owes this much work.
  Outcome assist(G& g, int64_t debt);

 private:
  struct ParkedAssist {
    G* g;
    int64_t debt;
  };

  bool has_work() const;
  bool mark_a_little(Marker& marker, uint64_t budget);
  int64_t take_turn(M& m, MarkRole role, int64_t nanoseconds, uint64_t budget = UINT64_MAX);
  void add_credit(M& m, int64_t work);
  void finish_if_done(M& m);

  Scheduler& scheduler_;
  MarkQueue& queue_;
  std::atomic<bool> is_marking_ = false;
  // These two change only while the world is stopped.
  Collection* collection_ = nullptr;
  uint64_t expected_work_ = 0;

  std::atomic<int> busy_ = 0;
  std::atomic<uint64_t> work_done_ = 0;
  std::atomic<int64_t> last_turn_ = 0;  // When one that was no assist last ended.
  std::array<std::atomic<int64_t>, 3> times_ = {};

  std::mutex mutex_;  // Guards the fields below.
  int64_t credit_ = 0;
  std::deque<ParkedAssist> parked_;
};

}  // namespace minigo::runtime
