// Each P keeps its timers in a four-way min-heap, and runs those that are due whenever it
// schedules. An entry is either a Timer or a sleeping G, which needs no object because no program
// can cancel a sleep.
//
// Lock order: a timer's owner (its channel, say), then a heap.
#pragma once

#include <atomic>
#include <cstdint>
#include <optional>
#include <vector>

#include "runtime/sched/clock.h"
#include "runtime/sched/spin_lock.h"

namespace minigo::runtime {

struct G;
struct M;
class TimerHeap;

// The part of a timer that a heap knows. Zeroed memory is a timer in no heap.
struct Timer {
  // Called with no lock held, after the timer has left the heap. Its owner may have stopped or
  // reset it in between, so this must check again that it is due.
  void (*fire)(M& m, Timer& timer, int64_t now) = nullptr;
  std::atomic<TimerHeap*> heap = nullptr;
  uint32_t index = 0;  // Guarded by the heap's lock.
};

class TimerHeap {
 public:
  struct Entry {
    int64_t when;
    Timer* timer;  // Exactly one of these two is set.
    G* sleeper;
  };

  // Returns whether the entry is now the earliest.
  bool add(Entry entry);

  // Takes `timer` out of whichever heap holds it, if any.
  static void remove(Timer& timer);

  // Searches the whole heap, which need not hold it.
  void remove_sleeper(const G& sleeper);

  std::optional<Entry> pop_due(int64_t now);

  // kNever if empty. Needs no lock.
  int64_t earliest() const { return earliest_.load(); }

  // A copy of the entries' timers, for the collector.
  std::vector<const void*> timers();

  // Only while the world is stopped.
  const std::vector<Entry>& entries() const { return entries_; }

 private:
  void erase(size_t index);
  void settle(size_t hole, Entry entry);
  void place(size_t index, Entry entry);

  std::atomic<int64_t> earliest_ = kNever;
  SpinLock lock_;
  std::vector<Entry> entries_;
};

}  // namespace minigo::runtime
