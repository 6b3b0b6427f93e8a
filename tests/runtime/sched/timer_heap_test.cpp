#include <algorithm>
#include <deque>
#include <map>

#include "tests/runtime/sched/manual_scheduler.h"

namespace minigo::runtime {
namespace {

using SleepTest = ManualScheduler;

TEST_F(SleepTest, NoTimeAtAllDoesNotYield) {
  EXPECT_TRUE(sleep(main, 0).is_done());
  EXPECT_TRUE(sleep(main, -1).is_done());
}

TEST_F(SleepTest, ASleeperWakesNoSoonerThanItAsked) {
  EXPECT_TRUE(sleep(main, 10).is_parked());
  clock.time += 9;
  EXPECT_EQ(resume(), nullptr);
  clock.time += 1;
  EXPECT_EQ(resume(), &main);
}

TEST_F(SleepTest, TheLongestSleepDoesNotOverflow) {
  EXPECT_TRUE(sleep(main, kNever).is_parked());
  clock.time += 1000000 * kSecond;
  EXPECT_EQ(resume(), nullptr);
}

TEST_F(SleepTest, OfSleepersThatFallDueTogetherTheLatestRunsFirst) {
  G &early = fresh(), &middle = fresh(), &late = fresh();
  ASSERT_TRUE(sleep(as(late), 3).is_parked());
  ASSERT_TRUE(sleep(as(early), 1).is_parked());
  ASSERT_TRUE(sleep(as(middle), 2).is_parked());
  clock.time += 3;
  EXPECT_EQ(resume(), &late);
  EXPECT_EQ(resume(), &early);
  EXPECT_EQ(resume(), &middle);
}

TEST(TimerHeapTest, AlwaysYieldsTheEarliestWhateverIsAddedAndRemoved) {
  for (uint64_t seed = 0; seed < 20; ++seed) {
    Random random(seed);
    TimerHeap heap;
    std::deque<Timer> timers(100);
    std::map<Timer*, int64_t> model;
    const auto earliest = [&] {
      int64_t least = kNever;
      for (const auto& entry : model) least = std::min(least, entry.second);
      return least;
    };
    for (int step = 0; step < 1000; ++step) {
      Timer& timer = timers[random.below(100)];
      const int64_t when = random.below(1000);
      if (random.below(5) == 0) {
        const auto due = heap.pop_due(when);
        ASSERT_EQ(due.has_value(), earliest() <= when) << "seed " << seed;
        if (!due) continue;
        ASSERT_EQ(model.at(due->timer), earliest()) << "seed " << seed;
        model.erase(due->timer);
      } else if (model.erase(&timer) != 0) {
        TimerHeap::remove(timer);
      } else {
        ASSERT_EQ(heap.add({when, &timer, nullptr}), when < earliest());
        model[&timer] = when;
      }
      ASSERT_EQ(heap.earliest(), earliest()) << "seed " << seed;
      ASSERT_EQ(timer.heap != nullptr, model.contains(&timer));
    }
  }
}

}  // namespace
}  // namespace minigo::runtime
