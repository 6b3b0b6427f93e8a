// Gives each event its time.
//
// Reading the system's clock costs several times as much as locking a mutex or sending on a
// channel. So in a long burst of events it is read only now and then, and the processor's cycle
// counter tells how much time has passed since. Most events of a burst do not read even that, and
// share the time of the one before. Those that stop or wake a goroutine always have their own, so
// that the time which it spends running or waiting stays right.
#pragma once

#include <cstdint>

#include "runtime/events/event.h"
#include "runtime/sched/clock.h"

namespace minigo::tools::trace {

// It goes up at some steady rate.
uint64_t read_cycle_counter();

class EventClock {
 public:
  using Counter = uint64_t (*)();

  // The first `exact_events` all read `clock`. Times count from `start`.
  void start(runtime::Clock& clock, int64_t start, uint64_t exact_events,
             Counter counter = read_cycle_counter);

  // Takes each event in turn. It is zero until the clock is started.
  int64_t time_of(runtime::EventKind kind) {
    ++events_;
    const bool shares = is_time_fresh_ && events_ % kMostSharing != 0 && may_share_time(kind);
    if (!shares) update();
    return time_;
  }

  // Makes the next event take a time of its own. A pause in the middle of a burst would go unseen
  // unless this were called now and then.
  void expire() { is_time_fresh_ = false; }

 private:
  struct Reading {
    int64_t time = 0;
    uint64_t cycles = 0;
  };

  static constexpr uint64_t kMostSharing = 32;
  // A burst goes on while each window of so many events is over in so short a time.
  static constexpr uint64_t kWindowEvents = 32 * kMostSharing;
  static constexpr int64_t kWindowTime = 250 * runtime::kMicrosecond;

  static bool may_share_time(runtime::EventKind kind) {
    using runtime::EventKind;
    // These follow at once on an event that has its own.
    const bool follows = kind >= EventKind::QueueRunnext && kind <= EventKind::Run;
    return follows || (kind >= EventKind::ChannelMake && kind <= EventKind::CondPass);
  }

  void update();
  void begin_window();

  uint64_t events_ = 0;
  int64_t time_ = 0;
  bool is_in_burst_ = false;
  bool is_time_fresh_ = false;  // Enough to be shared.

  Reading first_, window_;  // As the clock was started, and as this window began.
  double time_per_cycle_ = 0;

  runtime::Clock* clock_ = nullptr;
  Counter counter_ = nullptr;
  int64_t start_ = 0;
  uint64_t exact_events_ = 0;
};

}  // namespace minigo::tools::trace
