#include "runtime/chan/timers.h"

#include "tests/runtime/chan/channel_fixture.h"

namespace minigo::runtime {
namespace {

class TimersTest : public ChannelFixture {
 protected:
  static void write_time(void* value, int64_t, int64_t monotonic, void*) {
    *static_cast<int64_t*>(value) = monotonic - kSecond;
  }

  // The time that the channel holds, counted from the start, or -1.
  int64_t poll() {
    int64_t value = -1;
    uint64_t chosen = 0;
    const SelectCase only{channel, &value, 0};
    EXPECT_TRUE(select(as(main), {&only, 1}, true, &chosen, nullptr).is_done());
    return value;
  }
  bool in_heap() { return m.p->timers.earliest() != kNever; }

  Channel* channel = make(1);
  GoTimer& timer = *new_channel_timer(main, *channel, write_time, nullptr);
};

TEST_F(TimersTest, ATimerThatNobodyWaitsForFiresWithoutBeingInAHeap) {
  EXPECT_FALSE(reset_timer(main, timer, kSecond + 10, 0));
  EXPECT_FALSE(in_heap());
  EXPECT_EQ(poll(), -1);
  clock.time += 25;
  EXPECT_EQ(channel_length(channel) + channel_capacity(channel), 0);
  EXPECT_EQ(poll(), 10);
  EXPECT_EQ(poll(), -1);
  EXPECT_FALSE(stop_timer(main, timer));
}

TEST_F(TimersTest, ABlockedReceiverFollowsAReset) {
  int64_t value = 0;
  G& receiver = another();
  reset_timer(receiver, timer, kSecond + 10, 0);
  ASSERT_TRUE(receive(receiver, channel, &value, nullptr).is_parked());
  EXPECT_TRUE(reset_timer(as(main), timer, kSecond + 30, 0));
  clock.time += 29;
  EXPECT_EQ(resume(), nullptr);
  clock.time += 1;
  EXPECT_EQ(resume(), &receiver);
  EXPECT_EQ(value, 30);
}

TEST_F(TimersTest, StopDiscardsAValueThatWasNeverRead) {
  reset_timer(main, timer, kSecond + 10, 0);
  clock.time += 20;
  EXPECT_TRUE(stop_timer(main, timer));
  EXPECT_EQ(poll(), -1);
}

TEST_F(TimersTest, ABufferedChannelKeepsItsValueThroughAStop) {
  channel = make(1);
  GoTimer& old = *new_channel_timer(main, *channel, write_time, nullptr, TimerChannel::Buffered);
  reset_timer(main, old, kSecond + 10, 0);
  EXPECT_TRUE(in_heap());
  clock.time += 20;
  resume();
  EXPECT_EQ(channel_length(channel), 1);
  EXPECT_FALSE(stop_timer(as(main), old));
  EXPECT_EQ(poll(), 10);
}

TEST_F(TimersTest, ATickerDropsMissedTicksAndKeepsItsPhase) {
  reset_timer(main, timer, kSecond + 10, 10);
  clock.time += 47;
  EXPECT_EQ(poll(), 10);
  EXPECT_EQ(poll(), -1);
  clock.time += 3;
  EXPECT_EQ(poll(), 50);
}

TEST_F(TimersTest, ATimeoutThatLosesASelectLeavesTheHeap) {
  Channel* work = make(0);
  reset_timer(main, timer, kSecond + 10, 0);
  const SelectCase cases[] = {{work, nullptr, 0}, {channel, nullptr, 0}};
  uint64_t chosen = 9;
  ASSERT_TRUE(select(another(), cases, false, &chosen, nullptr).is_parked());
  EXPECT_TRUE(in_heap());
  put(work, 1);
  resume();
  EXPECT_EQ(chosen, 0);
  EXPECT_FALSE(in_heap());
}

TEST_F(TimersTest, AFunctionRunsOnceInANewGoroutineUnlessStopped) {
  int kept = 0, stopped = 0;
  GoTimer& first = *new_function_timer(main, &kept);
  GoTimer& second = *new_function_timer(main, &stopped);
  reset_timer(main, first, kSecond + 10, 0);
  reset_timer(main, second, kSecond + 5, 0);
  EXPECT_TRUE(stop_timer(main, second));
  clock.time += 100;
  EXPECT_NE(resume(), nullptr);
  EXPECT_EQ(resume(), nullptr);
  EXPECT_THAT(calls, testing::ElementsAre(&kept));
  EXPECT_FALSE(stop_timer(as(main), first));
}

}  // namespace
}  // namespace minigo::runtime
