#include "runtime/sched/bubble.h"

#include <array>

#include "runtime/chan/timers.h"
#include "runtime/sync/cond.h"
#include "runtime/sync/mutex.h"
#include "runtime/sync/wait_group.h"
#include "tests/runtime/chan/channel_fixture.h"

namespace minigo::runtime {
namespace {

// `main` is the root of a bubble, and `first` is running as the bubble's main goroutine.
class BubbleTest : public ChannelFixture {
 protected:
  G& open() {
    EXPECT_TRUE(Bubble::run(as(main), nullptr, results.data()).is_parked());
    return *resume();
  }
  G& spawn_from(G& parent) {
    as(parent);
    start_goroutine(m, new_goroutine(m));
    return *resume();
  }
  Channel* make_inside() {
    Channel* channel = nullptr;
    EXPECT_TRUE(make_channel(as(first), *types.basic(Kind::Int), 0, &channel).is_done());
    return channel;
  }
  WaitGroup& group_on_heap() {
    return *static_cast<WaitGroup*>(m.p->cache.allocate_bytes(sizeof(WaitGroup)));
  }
  // The root is where a bubble that has become idle goes on.
  bool is_idle() const { return main.status() == GStatus::Runnable; }
  Bubble::Ending ending() const { return static_cast<Bubble::Ending>(results[0]); }

  Channel* outside = make(0);
  std::array<uint64_t, 2> results = {99, 99};
  G& first = open();
  Bubble& bubble = *first.bubble;
};

TEST_F(BubbleTest, TheClockJumpsOnlyOnceEveryMemberIsDurablyBlocked) {
  G& second = spawn_from(first);
  ASSERT_TRUE(sleep(as(first), 5).is_parked());
  EXPECT_FALSE(is_idle());
  ASSERT_TRUE(sleep(as(second), 3).is_parked());
  EXPECT_EQ(resume(), &second);
  EXPECT_EQ(bubble.now(), Bubble::kStartTime + 3);
  EXPECT_EQ(clock.time, kSecond);
}

TEST_F(BubbleTest, AWaitOnAChannelFromOutsideIsNotDurable) {
  ASSERT_TRUE(receive(as(first), outside, nullptr, nullptr).is_parked());
  EXPECT_FALSE(is_idle());
}

TEST_F(BubbleTest, OneChannelFromOutsideKeepsASelectFromBeingDurable) {
  const SelectCase cases[] = {{make_inside(), nullptr, 0}, {outside, nullptr, 0}};
  uint64_t chosen = 0;
  ASSERT_TRUE(select(as(first), cases, false, &chosen, nullptr).is_parked());
  EXPECT_FALSE(is_idle());
}

TEST_F(BubbleTest, AWaitForAMutexIsNotDurable) {
  Mutex mutex{};
  ASSERT_TRUE(lock(as(first), mutex).is_done());
  ASSERT_TRUE(lock(first, mutex).is_parked());
  EXPECT_FALSE(is_idle());
}

TEST_F(BubbleTest, WaitReturnsBeforeTheClockMoves) {
  G& sleeper = spawn_from(first);
  ASSERT_TRUE(bubble.wait(as(first)).is_parked());
  EXPECT_STREQ(bubble.wait(as(sleeper)).message, "wait already in progress");
  ASSERT_TRUE(sleep(sleeper, 1).is_parked());
  EXPECT_EQ(resume(), &first);
  EXPECT_EQ(bubble.now(), Bubble::kStartTime);
}

TEST_F(BubbleTest, TheRootGoesOnWhenAllHaveEnded) {
  end_goroutine(as(first));
  EXPECT_EQ(resume(), &main);
  EXPECT_EQ(ending(), Bubble::Ending::AllExited);
  EXPECT_EQ(main.bubble, nullptr);
}

TEST_F(BubbleTest, BlockingWithNoTimerIsADeadlock) {
  Channel* inside = make_inside();
  ASSERT_TRUE(receive(first, inside, nullptr, nullptr).is_parked());
  EXPECT_EQ(resume(), &main);
  EXPECT_EQ(ending(), Bubble::Ending::AllBlocked);
}

TEST_F(BubbleTest, TimeStopsWhenTheMainGoroutineEnds) {
  ASSERT_TRUE(sleep(spawn_from(first), 1).is_parked());
  end_goroutine(as(first));
  EXPECT_EQ(resume(), &main);
  EXPECT_EQ(ending(), Bubble::Ending::BlockedAfterMain);
}

TEST_F(BubbleTest, ATimersFunctionRunsInTheBubble) {
  int function = 0;
  reset_timer(first, *new_function_timer(first, &function), bubble.now() + 7, 0);
  ASSERT_TRUE(sleep(first, 9).is_parked());
  const G* called = resume();
  EXPECT_EQ(calls.back(), &function);
  EXPECT_EQ(called->bubble, &bubble);
  EXPECT_EQ(bubble.now(), Bubble::kStartTime + 7);
}

TEST_F(BubbleTest, AChannelIsRefusedToALaterBubbleInTheSamePlace) {
  Channel* inside = make_inside();
  end_goroutine(first);
  ASSERT_EQ(resume(), &main);
  G& later = open();
  ASSERT_EQ(later.bubble, &bubble);
  EXPECT_STREQ(close_channel(later, inside).message,
               "close of synctest channel from outside bubble");
}

TEST_F(BubbleTest, ACondRefusesASignalFromOutside) {
  Cond cond{};
  ASSERT_TRUE(wait(first, cond, take_ticket(cond)).is_parked());
  EXPECT_EQ(signal(another(), cond).kind, Outcome::Kind::Fatal);
}

TEST_F(BubbleTest, AWaitGroupBelongsToTheBubbleUntilAWaitHasEnded) {
  WaitGroup& group = group_on_heap();
  ASSERT_TRUE(add(first, group, 1).is_done());
  ASSERT_TRUE(add(first, group, -1).is_done());
  m.g = nullptr;
  G& outsider = another();
  EXPECT_EQ(add(outsider, group, 0).kind, Outcome::Kind::Fatal);
  ASSERT_TRUE(wait(as(first), group).is_done());
  EXPECT_TRUE(add(as(outsider), group, 1).is_done());
  ASSERT_TRUE(wait(as(first), group).is_parked());
  EXPECT_FALSE(is_idle());
}

}  // namespace
}  // namespace minigo::runtime
