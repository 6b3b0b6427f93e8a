#include "tests/runtime/sched/manual_scheduler.h"

namespace minigo::runtime {
namespace {

class WorkFinderTest : public ManualScheduler {
 protected:
  WorkFinderTest() : ManualScheduler(4) {}
  int spinners() { return scheduler.snapshot().spinning; }
  size_t threads() { return scheduler.snapshot().ms.size(); }
};

TEST_F(WorkFinderTest, AThiefTakesTheOlderHalfRoundedUpAndRunsTheNewestOfIt) {
  const auto gs = queue(&RunQueues::put_local, 7);
  M& thief = start_spinner();
  const Pick pick = scheduler.work_finder().find_elsewhere(thief);
  EXPECT_EQ(pick.g, gs[3]);
  EXPECT_EQ(pick.source, Source::Stolen);
  EXPECT_EQ(thief.p->run_queue.ring(), part(gs, 0, 3));
  EXPECT_EQ(m.p->run_queue.ring(), part(gs, 4, 7));
  EXPECT_EQ(count(EventKind::Steal), 4);
}

TEST_F(WorkFinderTest, RunnextIsStolenOnlyWhenTheRingIsEmpty) {
  const auto gs = queue(&RunQueues::put_runnext, 2);
  M& thief = start_spinner();
  EXPECT_EQ(scheduler.work_finder().find_elsewhere(thief).g, gs[0]);
  EXPECT_EQ(scheduler.work_finder().find_elsewhere(thief).g, nullptr);
  EXPECT_EQ(scheduler.work_finder().find_runnable(thief).g, gs[1]);
}

TEST_F(WorkFinderTest, AFairShareOfTheGlobalQueueGoesBeforeStealing) {
  queue(&RunQueues::put_local, 4);
  const auto gs = queue(&RunQueues::put_global, 10);
  M& thief = start_spinner();
  EXPECT_EQ(scheduler.work_finder().find_elsewhere(thief).g, gs[0]);
  EXPECT_EQ(thief.p->run_queue.ring(), part(gs, 1, 10 / 4 + 1));
}

TEST_F(WorkFinderTest, AThiefRunsTheDueTimersOfABusyP) {
  EXPECT_TRUE(sleep(main, kMillisecond).is_parked());
  M& thief = start_spinner();
  EXPECT_EQ(scheduler.work_finder().find_elsewhere(thief).g, nullptr);
  clock.time += kMillisecond;
  EXPECT_EQ(scheduler.work_finder().find_elsewhere(thief).g, &main);
}

TEST_F(WorkFinderTest, ManyNewGoroutinesStartOnlyOneSpinner) {
  for (int i = 0; i < 10; ++i) start_goroutine(m, new_goroutine(m));
  EXPECT_EQ(threads(), 2);
  EXPECT_EQ(spinners(), 1);
}

TEST_F(WorkFinderTest, ASpinnerThatFindsWorkStartsAnotherIfMoreIsLeft) {
  queue(&RunQueues::put_local, 2);
  EXPECT_NE(scheduler.work_finder().find_runnable(start_spinner()).g, nullptr);
  EXPECT_EQ(threads(), 3);
  EXPECT_NE(scheduler.work_finder().find_runnable(wake_up(newest_m())).g, nullptr);
  EXPECT_EQ(threads(), 3);
  EXPECT_EQ(spinners(), 0);
}

TEST_F(WorkFinderTest, NoMoreThanHalfOfTheBusyPsSpin) {
  M& second = start_worker();
  M& third = start_worker();
  M& fourth = start_worker();
  EXPECT_TRUE(scheduler.spinners().try_start(second));
  EXPECT_TRUE(scheduler.spinners().try_start(third));
  EXPECT_FALSE(scheduler.spinners().try_start(fourth));
  queue(&RunQueues::put_local, 1);
  EXPECT_EQ(scheduler.work_finder().find_elsewhere(fourth).g, nullptr);
}

// The producer sees a spinner and wakes nobody, just after that spinner has looked.
TEST_F(WorkFinderTest, WorkQueuedWhileASpinnerGivesUpIsNotLost) {
  M& spinner = start_spinner();
  ASSERT_EQ(scheduler.work_finder().find_elsewhere(spinner).g, nullptr);
  ASSERT_TRUE(scheduler.work_finder().give_up_p(spinner));
  G& late = new_goroutine(m);
  start_goroutine(m, late);
  EXPECT_EQ(threads(), 2);
  EXPECT_TRUE(scheduler.work_finder().recheck_after_spinning(spinner));
  EXPECT_EQ(scheduler.work_finder().find_runnable(spinner).g, &late);
}

TEST_F(WorkFinderTest, WorkQueuedAfterASpinnerHasGivenUpWakesAnM) {
  M& spinner = start_spinner();
  ASSERT_TRUE(scheduler.work_finder().give_up_p(spinner));
  EXPECT_FALSE(scheduler.work_finder().recheck_after_spinning(spinner));
  EXPECT_EQ(spinners(), 0);
  start_goroutine(m, new_goroutine(m));
  EXPECT_EQ(spinners(), 1);
}

TEST_F(WorkFinderTest, WorkQueuedWhileNoPIsIdleMakesTheNextIdlerSpin) {
  start_worker();
  start_worker();
  M& idler = start_worker();
  start_goroutine(m, new_goroutine(m));
  EXPECT_EQ(spinners(), 0);
  EXPECT_FALSE(scheduler.work_finder().give_up_p(idler));
  EXPECT_TRUE(idler.spinning);
}

TEST_F(WorkFinderTest, APIsNotGivenUpWhileTheGlobalQueueHasWork) {
  M& worker = start_worker();
  queue(&RunQueues::put_global, 1);
  EXPECT_FALSE(scheduler.work_finder().give_up_p(worker));
}

TEST_F(WorkFinderTest, TheLastPToGoIdleIsTheFirstToBeTaken) {
  M& second = start_worker();
  M& third = start_worker();
  const P* last = second.p;
  ASSERT_TRUE(scheduler.work_finder().give_up_p(third));
  ASSERT_TRUE(scheduler.work_finder().give_up_p(second));
  EXPECT_EQ(start_spinner().p, last);
}

TEST_F(WorkFinderTest, ALoneSleeperOrYielderWakesNobody) {
  EXPECT_TRUE(yield(main).is_parked());
  EXPECT_EQ(resume(), &main);
  EXPECT_TRUE(sleep(main, kSecond).is_parked());
  clock.time += kSecond;
  EXPECT_EQ(resume(), &main);
  EXPECT_EQ(threads(), 1);
}

TEST_F(WorkFinderTest, OneThreadTooManyIsFatal) {
  EXPECT_EQ(scheduler.threads().set_max_threads(3), 10000);
  start_worker();
  EXPECT_EQ(fatal_error, "");
  scheduler.spinners().wake_p();
  EXPECT_EQ(fatal_error, "3 threads");
}

TEST_F(WorkFinderTest, ALimitThatIsAlreadyExceededIsFatalAtOnce) {
  scheduler.threads().set_max_threads(1);
  EXPECT_EQ(fatal_error, "1 threads");
}

TEST_F(WorkFinderTest, ShrinkingMovesTheDroppedPsGoroutinesToTheGlobalHeadAndKeepsTheirTimers) {
  M& worker = start_worker();
  P& dropped = *worker.p;
  ASSERT_TRUE(scheduler.work_finder().give_up_p(worker));
  const auto waiting = queue(&RunQueues::put_global, 1);
  G &next = fresh(), &first = fresh(), &second = fresh(), &sleeper = fresh();
  dropped.run_queue.push(first);
  dropped.run_queue.push(second);
  dropped.run_queue.swap_runnext(&next);
  dropped.timers.add({5 * kSecond, nullptr, &sleeper});

  EXPECT_EQ(scheduler.host().set_procs(m, 1), 4);
  EXPECT_THAT(global_queue(), testing::ElementsAre(&next, &first, &second, waiting[0]));
  EXPECT_EQ(m.p->timers.earliest(), 5 * kSecond);
  EXPECT_EQ(dropped.status, PStatus::Dead);
  EXPECT_EQ(scheduler.ps().idle_count(), 0);
}

TEST_F(WorkFinderTest, GrowingPutsTheNewPsToWork) {
  queue(&RunQueues::put_local, 2);
  EXPECT_EQ(scheduler.host().set_procs(m, 6), 4);
  EXPECT_EQ(scheduler.host().set_procs(m, 0), 6);
  EXPECT_EQ(spinners(), 1);
  EXPECT_EQ(scheduler.ps().idle_count(), 4);
}

}  // namespace
}  // namespace minigo::runtime
