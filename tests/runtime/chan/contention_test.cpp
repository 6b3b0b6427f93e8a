// Real threads fighting over channels and locks. These matter most under ThreadSanitizer.
#include "runtime/chan/select.h"
#include "runtime/chan/timers.h"
#include "runtime/sync/mutex.h"
#include "runtime/sync/wait_group.h"
#include "runtime/types/type_table.h"
#include "tests/runtime/sched/scripted.h"

namespace minigo::runtime {
namespace {

constexpr int kWorkers = 8;
constexpr uint64_t kRounds = 1000;

class ContentionTest : public Scripted {
 protected:
  ContentionTest() { heap.set_gc_percent(-1); }

  Channel* make(G& g, int64_t capacity) {
    Channel* channel = nullptr;
    EXPECT_TRUE(make_channel(g, *types.basic(Kind::Int), capacity, &channel).is_done());
    return channel;
  }

  // Each worker must end by leaving `group`.
  void run_workers(const Body& worker) {
    EXPECT_EQ(run(4,
                  [&](G& g) -> Script {
                    for (int i = 0; i < 3; ++i) channels[i] = make(g, i == 2 ? 2 : 0);
                    STEP(add(g, group, kWorkers));
                    for (int i = 0; i < kWorkers; ++i) go(g, worker);
                    STEP(wait(g, group));
                  }),
              "");
  }

  TypeTable types;
  Channel* channels[3] = {};
  WaitGroup group{};
  std::atomic<int> started = 0;
};

TEST_F(ContentionTest, SelectsInOpposingOrdersDeliverEachValueOnce) {
  std::atomic<uint64_t> total = 0;
  run_workers([&](G& g) -> Script {
    const int number = started++;
    const uint64_t is_send = number % 2;
    uint64_t value = 0, chosen = 0;
    SelectCase cases[3];
    for (int i = 0; i < 3; ++i) cases[i] = {channels[(i + number) % 3], &value, is_send};
    for (uint64_t round = 1; round <= kRounds; ++round) {
      value = is_send * round;
      STEP(select(g, cases, false, &chosen, nullptr));
      if (is_send == 0) total += value;
    }
    STEP(add(g, group, -1));
  });
  EXPECT_EQ(total, kWorkers / 2 * kRounds * (kRounds + 1) / 2);
}

TEST_F(ContentionTest, AValueIsEitherDeliveredOrTimedOutButNeverBoth) {
  std::atomic<int> sent = 0, received = 0;
  run_workers([&](G& g) -> Script {
    const uint64_t is_send = started++ % 2;
    uint64_t value = 0, chosen = 0;
    Channel* timeout = make(g, 1);
    GoTimer* timer = new_channel_timer(
        g, *timeout, [](void*, int64_t, int64_t, void*) {}, nullptr);
    const SelectCase cases[] = {{channels[0], &value, is_send}, {timeout, nullptr, 0}};
    for (uint64_t round = 0; round < kRounds / 4; ++round) {
      reset_timer(g, *timer, g.m->scheduler.clock().after(g.m->p->random.below(20000)), 0);
      STEP(select(g, cases, false, &chosen, nullptr));
      if (chosen == 0) ++(is_send != 0 ? sent : received);
    }
    STEP(add(g, group, -1));
  });
  EXPECT_EQ(sent, received);
}

TEST_F(ContentionTest, AMutexExcludesEvenWhileItsWaitersStarve) {
  Mutex mutex{};
  uint64_t counter = 0;
  run_workers([&](G& g) -> Script {
    for (uint64_t round = 0; round < kRounds; ++round) {
      STEP(lock(g, mutex));
      const uint64_t seen = counter;
      if (round % 250 == 0) STEP(sleep(g, kMillisecond));
      counter = seen + 1;
      STEP(unlock(g, mutex));
    }
    STEP(add(g, group, -1));
  });
  EXPECT_EQ(counter, kWorkers * kRounds);
  EXPECT_EQ(mutex.state, 0);
}

TEST_F(ContentionTest, ReadersNeverSeeAWriteHalfDone) {
  RWMutex mutex{};
  uint64_t counter = 0;
  run_workers([&](G& g) -> Script {
    for (uint64_t round = 0; round < kRounds; ++round) {
      if (round % 4 == 0) {
        if (!try_lock(g, mutex)) STEP(lock(g, mutex));
        ++counter;
        STEP(yield(g));
        ++counter;
        STEP(unlock(g, mutex));
      } else {
        STEP(read_lock(g, mutex));
        EXPECT_EQ(counter % 2, 0);
        STEP(read_unlock(g, mutex));
      }
    }
    STEP(add(g, group, -1));
  });
  EXPECT_EQ(counter, kWorkers * kRounds / 2);
}

}  // namespace
}  // namespace minigo::runtime
