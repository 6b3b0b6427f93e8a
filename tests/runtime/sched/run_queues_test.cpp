#include <deque>
#include <thread>

#include "tests/runtime/sched/manual_scheduler.h"

namespace minigo::runtime {
namespace {

using testing::ElementsAre;

using RunQueuesTest = ManualScheduler;

TEST_F(RunQueuesTest, TheNewestGoroutineRunsFirstAndTheRestInOrder) {
  const auto gs = queue(&RunQueues::put_runnext, 3);
  EXPECT_EQ(resume(), gs[2]);
  EXPECT_EQ(resume(), gs[0]);
  EXPECT_EQ(resume(), gs[1]);
  EXPECT_EQ(resume(), nullptr);
}

TEST_F(RunQueuesTest, OnlyAGFromRunnextInheritsTheTimeSlice) {
  queue(&RunQueues::put_runnext, 2);
  m.p->tick.set(5);
  resume();
  EXPECT_EQ(m.p->tick.get(), 5);
  resume();
  EXPECT_EQ(m.p->tick.get(), 6);
}

TEST_F(RunQueuesTest, AFullRingSpillsItsOlderHalfAndTheNewcomer) {
  const auto gs = queue(&RunQueues::put_local, 257);
  auto spilled = part(gs, 0, 128);
  spilled.push_back(gs[256]);
  EXPECT_EQ(global_queue(), spilled);
  EXPECT_EQ(m.p->run_queue.ring(), part(gs, 128, 256));
  EXPECT_EQ(count(EventKind::Overflow), 1);
}

TEST_F(RunQueuesTest, TheGlobalQueueGoesBeforeRunnextOnlyOnEvery61stTick) {
  const auto global = queue(&RunQueues::put_global, 2);
  const auto local = queue(&RunQueues::put_runnext, 2);
  m.p->tick.set(60);
  EXPECT_EQ(resume(), local[1]);
  m.p->tick.set(122);
  EXPECT_EQ(resume(), global[0]);
  EXPECT_EQ(resume(), local[0]);
  EXPECT_THAT(global_queue(), ElementsAre(global[1]));
}

TEST_F(RunQueuesTest, ABatchIsAtMostHalfARing) {
  const auto gs = queue(&RunQueues::put_global, 300);
  m.p->tick.set(1);
  EXPECT_EQ(resume(), gs[0]);
  EXPECT_EQ(m.p->run_queue.ring(), part(gs, 1, 128));
}

TEST_F(RunQueuesTest, YieldGoesToTheTailOfTheGlobalQueue) {
  const auto gs = queue(&RunQueues::put_global, 1);
  EXPECT_TRUE(yield(main).is_parked());
  EXPECT_THAT(global_queue(), ElementsAre(gs[0], &main));
}

TEST_F(RunQueuesTest, AParkedGIsInNoQueueUntilItIsReadied) {
  EXPECT_TRUE(park(main, WaitReason::Receive).is_parked());
  EXPECT_EQ(main.describe_state(), "chan receive");
  EXPECT_EQ(resume(), nullptr);
  ready(m, main);
  EXPECT_EQ(m.p->run_queue.runnext(), &main);
  EXPECT_EQ(main.describe_state(), "runnable");
}

TEST_F(RunQueuesTest, ADeadGIsReusedWithANewId) {
  G& first = new_goroutine(m);
  start_goroutine(m, first);
  EXPECT_EQ(first.parent_id, 1);
  EXPECT_EQ(scheduler.gs().live_count(), 2);
  end_goroutine(*resume());
  EXPECT_THAT(scheduler.gs().live(), ElementsAre(&main));
  G& second = new_goroutine(m);
  EXPECT_EQ(&second, &first);
  EXPECT_EQ(second.id, 3);
}

TEST_F(RunQueuesTest, TheTraceLineIsGos) {
  queue(&RunQueues::put_local, 3);
  queue(&RunQueues::put_global, 2);
  clock.time += 7 * kMillisecond;
  EXPECT_EQ(scheduler.trace_line(),
            "SCHED 7ms: gomaxprocs=1 idleprocs=0 threads=2 spinningthreads=0 needspinning=0 "
            "idlethreads=0 runqueue=2 [ 3 ] schedticks=[ 0 ]");
}

TEST(RunQueueTest, BehavesAsADequeUnderAnySequenceOfOperations) {
  std::vector<G> gs(1000);
  for (uint64_t seed = 0; seed < 20; ++seed) {
    Random random(seed);
    RunQueue queue;
    std::deque<G*> model;
    for (int step = 0; step < 2000; ++step) {
      const uint32_t choice = random.below(400);
      if (choice == 0) {
        RunQueue::Half taken;
        const uint32_t count = queue.take_half(taken);
        ASSERT_EQ(count, (model.size() + 1) / 2) << "seed " << seed;
        for (uint32_t i = 0; i < count; ++i, model.pop_front()) ASSERT_EQ(taken[i], model.front());
      } else if (choice < 100) {
        ASSERT_EQ(queue.pop(), model.empty() ? nullptr : model.front()) << "seed " << seed;
        if (!model.empty()) model.pop_front();
      } else if (!queue.full()) {
        queue.push(*model.emplace_back(&gs[step % gs.size()]));
      }
      ASSERT_EQ(queue.full(), model.size() == RunQueue::kCapacity);
      ASSERT_EQ(queue.empty(), model.empty());
    }
  }
}

TEST(RunQueueTest, EveryGIsTakenExactlyOnceWhileThievesRaceTheOwner) {
  std::vector<G> gs(50000);
  RunQueue queue;
  std::atomic<bool> done = false;
  const auto steal = [&] {
    RunQueue::Half taken;
    while (!done) {
      const uint32_t count = queue.take_half(taken);
      for (uint32_t i = 0; i < count; ++i) ++taken[i]->id;
      if (G* g = queue.runnext(); g != nullptr && queue.steal_runnext(g)) ++g->id;
    }
  };
  {
    const std::jthread first(steal), second(steal);
    for (G& g : gs) {
      if (G* popped = queue.full() ? queue.pop() : nullptr) ++popped->id;
      if (G* displaced = queue.swap_runnext(&g)) queue.push(*displaced);
    }
    if (G* g = queue.take_runnext()) ++g->id;
    while (G* g = queue.pop()) ++g->id;
    done = true;
  }
  for (const G& g : gs) ASSERT_EQ(g.id, 1);
}

}  // namespace
}  // namespace minigo::runtime
