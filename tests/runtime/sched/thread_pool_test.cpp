#include <fcntl.h>
#include <poll.h>
#include <unistd.h>

#include <semaphore>
#include <set>
#include <thread>

#include "runtime/sched/coroutine.h"
#include "runtime/sched/syscall.h"
#include "tests/runtime/sched/scripted.h"

namespace minigo::runtime {
namespace {

using ThreadPoolTest = Scripted;

constexpr const char* kDeadlock = "all goroutines are asleep - deadlock!";

// Holds the thread and its P: there is no safe point in here.
template <typename Condition>
void hold_p_until(Condition condition) {
  while (!condition()) std::this_thread::yield();
}

template <typename Work>
Outcome system_call(G& g, Work work) {
  enter_syscall(g);
  work();
  return exit_syscall(g);
}

TEST_F(ThreadPoolTest, AsManyGoroutinesAsThereArePsRunAtOnce) {
  std::atomic<int> arrived = 0;
  const Body meet = [&](G&) -> Script {
    ++arrived;
    hold_p_until([&] { return arrived == 4; });
    co_return;
  };
  EXPECT_EQ(run(4,
                [&](G& g) -> Script {
                  for (int i = 0; i < 3; ++i) go(g, meet);
                  ++arrived;
                  hold_p_until([&] { return arrived == 4; });
                  co_return;
                }),
            "");
}

// A lost wake-up would leave the child in runnext for ever, as its parent never lets go of the P.
TEST_F(ThreadPoolTest, NoWakeUpIsLostWhileAnMKeepsGoingToSleep) {
  std::atomic<int> finished = 0;
  const Body child = [&](G&) -> Script {
    ++finished;
    co_return;
  };
  EXPECT_EQ(run(2,
                [&](G& g) -> Script {
                  for (int round = 1; round <= 300; ++round) {
                    relax_cpu(static_cast<int>(g.m->p->random.below(400)));
                    go(g, child);
                    hold_p_until([&] { return finished == round; });
                  }
                  co_return;
                }),
            "");
}

TEST_F(ThreadPoolTest, TheLastMToGoIdleIsReusedBeforeAnyThreadIsCreated) {
  std::atomic<int> arrived = 0;
  std::atomic<M*> ran_on = nullptr;
  const Body meet = [&](G& g) -> Script {
    ran_on = g.m;
    ++arrived;
    hold_p_until([&] { return arrived >= 2; });
    co_return;
  };
  run(3, [&](G& g) -> Script {
    go(g, meet);
    go(g, meet);
    const auto others_sleep = [&] {
      const Scheduler::Snapshot state = scheduler->snapshot();
      return state.idle_ms.size() + 1 == state.ms.size();
    };
    hold_p_until([&] { return arrived == 2 && others_sleep(); });
    const Scheduler::Snapshot before = scheduler->snapshot();
    EXPECT_EQ(before.spinning, 0);
    EXPECT_EQ(before.idle_ps.size(), 2);
    go(g, meet);
    hold_p_until([&] { return arrived == 3; });
    EXPECT_EQ(ran_on, before.idle_ms.back());
    EXPECT_EQ(scheduler->snapshot().ms, before.ms);
    co_return;
  });
}

TEST_F(ThreadPoolTest, ALoopThatNeverBlocksIsPreempted) {
  const Body loop = [](G&) -> Script {
    for (;;) STEP(Outcome::done());
  };
  EXPECT_EQ(run(1,
                [&](G& g) -> Script {
                  go(g, loop);
                  STEP(sleep(g, kMillisecond));
                }),
            "");
}

TEST_F(ThreadPoolTest, OthersRunOnTheOnlyPWhileASystemCallBlocks) {
  std::counting_semaphore<> released(0);
  const Body releaser = [&](G&) -> Script {
    released.release();
    for (;;) STEP(Outcome::done());
  };
  EXPECT_EQ(run(1,
                [&](G& g) -> Script {
                  go(g, releaser);
                  STEP(system_call(g, [&] { released.acquire(); }));
                  const M* before = g.m;
                  enter_syscall(g);
                  hold_p_until([&] { return scheduler->p(0).status != PStatus::Syscall; });
                  exit_syscall_and_wait(g);
                  EXPECT_EQ(g.m, before);
                  EXPECT_EQ(g.m->p, &scheduler->p(0));
                }),
            "");
}

TEST_F(ThreadPoolTest, DeadlockIsReportedOnlyOnceTheLastSleeperHasEnded) {
  for (const int procs : {1, 4}) {
    std::atomic<bool> woke = false;
    const Body sleeper = [&](G& g) -> Script {
      STEP(sleep(g, 2 * kMillisecond));
      woke = true;
    };
    EXPECT_EQ(run(procs,
                  [&](G& g) -> Script {
                    go(g, sleeper);
                    STEP(park(g, WaitReason::SelectNoCases));
                  }),
              kDeadlock);
    EXPECT_TRUE(woke);
  }
}

TEST_F(ThreadPoolTest, AStoppedTimerDoesNotPutOffTheDeadlockReport) {
  Timer timer;
  EXPECT_EQ(run(2,
                [&](G& g) -> Script {
                  add_timer(*g.m, {scheduler->clock().after(3600 * kSecond), &timer, nullptr});
                  hold_p_until([&] { return scheduler->ps().idle_count() == 1; });
                  TimerHeap::remove(timer);
                  STEP(park(g, WaitReason::SelectNoCases));
                }),
            kDeadlock);
}

TEST_F(ThreadPoolTest, GoexitFromMainLeavesNoGoroutines) {
  main_calls_goexit = true;
  EXPECT_EQ(run(2, [](G&) -> Script { co_return; }),
            "no goroutines (main called runtime.Goexit) - deadlock!");
}

TEST_F(ThreadPoolTest, ALockedGoroutineHasItsThreadToItselfAndEndsIt) {
  std::atomic<int> finished = 0;
  std::mutex mutex;
  std::set<int32_t> threads;
  const Body locked = [&](G& g) -> Script {
    lock_os_thread(g);
    const int32_t own = g.m->id;
    for (int i = 0; i < 10; ++i) {
      STEP(i % 2 == 0 ? yield(g) : sleep(g, kMicrosecond));
      EXPECT_EQ(g.m->id, own);
    }
    const std::lock_guard guard(mutex);
    threads.insert(own);
    ++finished;
  };
  EXPECT_EQ(run(2,
                [&](G& g) -> Script {
                  lock_os_thread(g);
                  for (int i = 0; i < 5; ++i) go(g, locked);
                  while (finished < 5) STEP(sleep(g, 100 * kMicrosecond));
                  EXPECT_EQ(g.m->id, 0);
                }),
            "");
  EXPECT_EQ(threads.size(), 5);
}

TEST_F(ThreadPoolTest, NothingRunsWhileTheWorldIsStoppedHoweverThePsChange) {
  std::atomic<int> finished = 0;
  std::atomic<int64_t> steps = 0;
  const Body worker = [&](G& g) -> Script {
    for (int i = 0; i < 60; ++i) {
      ++steps;
      const uint32_t choice = g.m->p->random.below(8);
      if (choice == 0)
        scheduler->host().set_procs(*g.m, 1 + static_cast<int>(g.m->p->random.below(4)));
      if (choice == 1) scheduler->collector().collect(*g.m);
      if (choice == 2) STEP(system_call(g, [] { usleep(50); }));
      if (choice == 3) STEP(sleep(g, 20 * kMicrosecond));
      if (choice == 4) STEP(yield(g));
      if (choice != 5) continue;
      scheduler->world().stop(*g.m);
      const int64_t before = steps;
      usleep(20);
      EXPECT_EQ(steps, before);
      scheduler->world().start(*g.m);
    }
    ++finished;
  };
  EXPECT_EQ(run(4,
                [&](G& g) -> Script {
                  for (int i = 0; i < 8; ++i) go(g, worker);
                  while (finished < 8) STEP(sleep(g, kMillisecond));
                }),
            "");
}

TEST_F(ThreadPoolTest, AllocationBringsAboutCollectionsAtSafePoints) {
  std::atomic<int> finished = 0;
  const Body allocator = [&](G& g) -> Script {
    for (int i = 0; i < 2000; ++i) {
      EXPECT_NE(g.m->p->cache.allocate_bytes(8192), nullptr);
      STEP(Outcome::done());
    }
    ++finished;
  };
  run(3, [&](G& g) -> Script {
    for (int i = 0; i < 3; ++i) go(g, allocator);
    while (finished < 3) STEP(sleep(g, kMillisecond));
  });
  EXPECT_GE(heap.statistics().collections, 2);
}

TEST_F(ThreadPoolTest, TheSidesOfACoroutineAlternateOnOneThread) {
  Coroutine coroutine{};
  std::string order;
  Body body = [&](G& g) -> Script {
    order += "b";
    STEP(switch_coroutine(g, coroutine));
    order += "d";
  };
  EXPECT_EQ(run(4,
                [&](G& g) -> Script {
                  start_coroutine(g, coroutine, &body);
                  order += "a";
                  STEP(switch_coroutine(g, coroutine));
                  order += "c";
                  STEP(switch_coroutine(g, coroutine));
                  EXPECT_EQ(scheduler->gs().live_count(), 1);
                  EXPECT_EQ(scheduler->snapshot().ms.size(), 1);
                  STEP(switch_coroutine(g, coroutine));
                }),
            "coroswitch on exited coro");
  EXPECT_EQ(order, "abcd");
}

class PollerTest : public Scripted {
 protected:
  PollerTest() { EXPECT_EQ(pipe2(ends, O_NONBLOCK), 0); }
  ~PollerTest() override {
    for (const int end : ends) close(end);
  }

  // What a wait to read the pipe comes to, when `meanwhile` runs once the reader is parked.
  PollResult wait_to_read(const Body& meanwhile) {
    uint64_t result = 99;
    EXPECT_EQ(run(1,
                  [&](G& g) -> Script {
                    reader = poller.open(ends[0]);
                    go(g, meanwhile);
                    STEP(poller.wait(g, *reader, PollMode::Read, &result));
                  }),
              "");
    return static_cast<PollResult>(result);
  }

  int ends[2] = {};
  PollDescriptor* reader = nullptr;
};

TEST_F(PollerTest, OthersRunWhileThePlainHostAwaitsADescriptor) {
  std::atomic<bool> is_written = false;
  EXPECT_EQ(run(1,
                [&](G& g) -> Script {
                  go(g, [&](G&) -> Script {
                    is_written = true;
                    EXPECT_EQ(write(ends[1], "x", 1), 1);
                    co_return;
                  });
                  STEP(scheduler->host().await_descriptor(g, ends[0], POLLIN));
                  EXPECT_TRUE(is_written);
                }),
            "");
}

TEST_F(PollerTest, DataWakesAReader) {
  EXPECT_EQ(wait_to_read([&](G& g) -> Script {
              STEP(sleep(g, kMillisecond));
              EXPECT_EQ(write(ends[1], "x", 1), 1);
            }),
            PollResult::Ready);
}

TEST_F(PollerTest, SysmonPollsWhileTheOnlyPIsBusy) {
  EXPECT_EQ(wait_to_read([&](G&) -> Script {
              EXPECT_EQ(write(ends[1], "x", 1), 1);
              for (;;) STEP(Outcome::done());
            }),
            PollResult::Ready);
}

TEST_F(PollerTest, ADeadlineSetDuringTheWaitEndsIt) {
  EXPECT_EQ(wait_to_read([&](G& g) -> Script {
              const int64_t deadline = scheduler->clock().after(kMillisecond);
              poller.set_deadline(g, *reader, PollMode::Read, deadline);
              co_return;
            }),
            PollResult::DeadlineExceeded);
}

TEST_F(PollerTest, ClosingWakesAReader) {
  EXPECT_EQ(wait_to_read([&](G& g) -> Script {
              poller.close(g, *reader);
              co_return;
            }),
            PollResult::Closed);
}

}  // namespace
}  // namespace minigo::runtime
