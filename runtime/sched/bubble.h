// A bubble is the group of goroutines behind testing/synctest. It has its own clock, which moves
// only when every member is durably blocked: parked in such a way that only another member, or the
// bubble's clock, can wake it.
//
// A bubble counts its members that are not so blocked. Whoever takes that count to zero wakes the
// member that is in synctest.Wait, or else the root, which is the caller of synctest.Run. The root
// then moves the clock to the next timer, or ends the bubble. A waker counts the woken member
// before it stops being counted itself, so the count is never zero by accident.
//
// Lock order: a channel or a semaphore, then a bubble. Nothing is taken under a bubble's lock.
#pragma once

#include <cstdint>
#include <deque>
#include <mutex>
#include <vector>

#include "runtime/sched/g.h"
#include "runtime/sched/spin_lock.h"
#include "runtime/sched/timer_heap.h"

namespace minigo::runtime {

inline constexpr uint32_t kNoBubble = 0;

class Bubble {
 public:
  static constexpr int64_t kStartTime = 946'684'800 * kSecond;  // 2000-01-01, 00:00 UTC.

  enum class Ending : uint64_t { AllExited, AllBlocked, BlockedAfterMain };

  // synctest.Run: calls `function`, a Go func(), as the main goroutine of a new bubble, and parks
  // `g` until that can do no more. `results` then gets an Ending and the bubble's id.
  static Outcome run(G& g, void* function, uint64_t* results);

  // These two are for a member: synctest.Wait and time.Sleep.
  Outcome wait(G& g);
  Outcome sleep(G& g, int64_t nanoseconds);

  // Channels and wait groups may outlive their bubble, so they remember this and not its address.
  uint32_t id() const { return id_; }
  const G* root() const { return root_; }
  // Nanoseconds since 1970. It does not change while any member but the root can run.
  int64_t now() const { return now_; }
  TimerHeap& timers() { return timers_; }

  // The scheduler reports each change of a member. After the last two, the caller must not count on
  // the bubble being there, and after on_park it no longer owns `g`.
  void on_create(G& g);
  void on_wake(G& g);
  void on_park(M& m, G& g, WakeSource source);
  void on_end(M& m, G& g);

 private:
  friend class BubbleTable;

  static Outcome resume_root(G& root);
  Outcome park_root();
  void fire_next_timers(M& m);
  Outcome finish();
  void deactivate(M& m, std::unique_lock<SpinLock> guard);

  uint32_t id_ = kNoBubble;
  G* root_ = nullptr;
  int64_t now_ = kStartTime;
  TimerHeap timers_;

  SpinLock lock_;        // Guards every field below.
  G* main_ = nullptr;    // Null once it has ended.
  G* waiter_ = nullptr;  // The member that is in synctest.Wait.
  int64_t members_ = 0;  // Including the root.
  int64_t active_ = 0;   // The members that are not durably blocked.
};

inline uint32_t bubble_id(const G& g) { return g.bubble == nullptr ? kNoBubble : g.bubble->id(); }

// Owns a scheduler's bubbles. One that has ended is reused and never freed, because a timer that
// has escaped from it may be looking at its heap. One that deadlocked stays with its goroutines.
class BubbleTable {
 public:
  Bubble& open(G& root);
  void recycle(Bubble& bubble);

  // Only while the world is stopped.
  std::deque<Bubble>& all() { return bubbles_; }

 private:
  std::mutex mutex_;  // Guards every field below.
  std::deque<Bubble> bubbles_;
  std::vector<Bubble*> unused_;
  uint32_t last_id_ = kNoBubble;
};

}  // namespace minigo::runtime
