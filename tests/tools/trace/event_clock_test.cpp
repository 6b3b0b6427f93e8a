#include "tools/trace/event_clock.h"

#include <gtest/gtest.h>

namespace minigo::tools::trace {
namespace {

using runtime::EventKind;

class EventClockTest : public testing::Test, private runtime::Clock {
 protected:
  static constexpr int kExactEvents = 5000;

  EventClockTest() {
    time_ = cycles_ahead = 0;
    clock_.start(*this, 0, kExactEvents, []() -> uint64_t { return 4 * time_ + cycles_ahead; });
  }

  // Returns how many of these events were given a time other than their own.
  int count_inexact(int events, EventKind kind, int64_t gap) {
    int inexact = 0;
    for (int i = 0; i < events; ++i) {
      time_ += gap;
      if (clock_.time_of(kind) != time_) ++inexact;
    }
    return inexact;
  }

  void begin_burst() { ASSERT_GT(count_inexact(2 * kExactEvents, EventKind::Lock, 10), 0); }

  void expire() { clock_.expire(); }

  static inline int64_t cycles_ahead = 0;
  int readings = 0;

 private:
  int64_t now() override {
    ++readings;
    return time_;
  }

  static inline int64_t time_ = 0;
  EventClock clock_;
};

TEST_F(EventClockTest, IsExactUntilEventsAreDropped) {
  EXPECT_EQ(count_inexact(kExactEvents, EventKind::Lock, 10), 0);
}

TEST_F(EventClockTest, IsExactForEventsThatAreFarApart) {
  EXPECT_EQ(count_inexact(20'000, EventKind::Lock, runtime::kMicrosecond), 0);
}

TEST_F(EventClockTest, InABurst32EventsShareATimeAnd1024AReadingOfTheClock) {
  begin_burst();
  readings = 0;
  EXPECT_EQ(count_inexact(2048, EventKind::ChannelSend, 10), 2048 - 64);
  EXPECT_EQ(readings, 2);
}

TEST_F(EventClockTest, SeesAPauseInABurstOnceItsTimeHasExpired) {
  begin_burst();
  expire();
  EXPECT_EQ(count_inexact(1, EventKind::Lock, runtime::kSecond), 0);
}

TEST_F(EventClockTest, DoesNotBelieveACounterThatJumps) {
  for (const int64_t jump : {runtime::kSecond, -runtime::kSecond}) {
    begin_burst();
    cycles_ahead += jump;
    EXPECT_EQ(count_inexact(1, EventKind::Park, 10), 0);
  }
}

TEST_F(EventClockTest, IsExactInABurstForWhatStartsOrStopsAGoroutine) {
  begin_burst();
  for (const EventKind kind :
       {EventKind::Create, EventKind::Park, EventKind::Ready, EventKind::Preempt, EventKind::End,
        EventKind::SyscallExit, EventKind::Steal, EventKind::Acquire, EventKind::ProgramEnd}) {
    EXPECT_EQ(count_inexact(100, kind, 10), 0) << name(kind);
  }
}

TEST_F(EventClockTest, IsExactAgainFromTheFirstReadingAfterABurst) {
  begin_burst();
  EXPECT_EQ(count_inexact(1, EventKind::Preempt, runtime::kMillisecond), 0);
  EXPECT_EQ(count_inexact(100, EventKind::Lock, 10), 0);
}

}  // namespace
}  // namespace minigo::tools::trace
