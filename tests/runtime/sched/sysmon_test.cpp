#include "runtime/sched/sysmon.h"

#include "runtime/sched/syscall.h"
#include "tests/runtime/sched/manual_scheduler.h"

namespace minigo::runtime {
namespace {

class SysmonTest : public ManualScheduler {
 protected:
  explicit SysmonTest(int procs = 1) : ManualScheduler(procs) {}

  bool inspect_after(int64_t pause) { return sysmon.inspect(clock.time += pause); }
  Outcome leave_syscall() { return exit_syscall(main); }
  void block_until_retaken() {
    enter_syscall(main);
    inspect_after(0);
    ASSERT_TRUE(inspect_after(Sysmon::kTimeSlice));
  }

  Sysmon sysmon{scheduler};
};

class ManyPsSysmonTest : public SysmonTest {
 protected:
  ManyPsSysmonTest() : SysmonTest(3) {}
};

TEST_F(SysmonTest, AGoroutineIsPreemptedToTheGlobalQueueAfterTenMilliseconds) {
  inspect_after(0);
  inspect_after(9 * kMillisecond);
  EXPECT_FALSE(m.p->preempt_requested());
  inspect_after(kMillisecond);
  ASSERT_TRUE(m.p->preempt_requested());
  EXPECT_TRUE(safe_point(main).is_parked());
  EXPECT_THAT(global_queue(), testing::ElementsAre(&main));
  EXPECT_EQ(resume(), &main);
  EXPECT_FALSE(m.p->preempt_requested());
}

TEST_F(SysmonTest, GoroutinesThatHandOverThroughRunnextShareOneSlice) {
  inspect_after(0);
  queue(&RunQueues::put_runnext, 1);
  resume();
  inspect_after(Sysmon::kTimeSlice);
  EXPECT_TRUE(m.p->preempt_requested());
}

TEST_F(SysmonTest, CollectionsDoNotRenewASlice) {
  inspect_after(0);
  scheduler.collector().collect(m);
  scheduler.world().stop(m);
  inspect_after(Sysmon::kTimeSlice);
  scheduler.world().start(m);
  EXPECT_TRUE(safe_point(main).is_parked());
}

TEST_F(SysmonTest, ASliceThatIsRestartedLastsTenMillisecondsMore) {
  inspect_after(0);
  inspect_after(40 * Sysmon::kTimeSlice);
  m.p->restart_time_slice();
  inspect_after(kMillisecond);
  inspect_after(9 * kMillisecond);
  EXPECT_FALSE(m.p->preempt_requested());
  inspect_after(kMillisecond);
  EXPECT_TRUE(m.p->preempt_requested());
}

TEST_F(SysmonTest, AGoroutineFromTheRingStartsANewSlice) {
  inspect_after(0);
  queue(&RunQueues::put_local, 1);
  resume();
  inspect_after(Sysmon::kTimeSlice);
  EXPECT_FALSE(m.p->preempt_requested());
}

TEST_F(SysmonTest, ShortSystemCallsKeepTheirP) {
  queue(&RunQueues::put_local, 1);
  for (int i = 0; i < 3; ++i) {
    enter_syscall(main);
    EXPECT_FALSE(inspect_after(20 * kMicrosecond));
    EXPECT_TRUE(leave_syscall().is_done());
  }
  EXPECT_EQ(m.p, &scheduler.p(0));
}

TEST_F(SysmonTest, ThePOfABlockedMGoesToAnotherMAndTheReturningGToTheGlobalQueue) {
  const auto gs = queue(&RunQueues::put_local, 1);
  enter_syscall(main);
  EXPECT_FALSE(inspect_after(0));
  EXPECT_TRUE(inspect_after(20 * kMicrosecond));
  EXPECT_EQ(next_goroutine(wake_up(newest_m())), gs[0]);

  EXPECT_TRUE(leave_syscall().is_parked());
  EXPECT_EQ(m.p, nullptr);
  EXPECT_THAT(global_queue(), testing::ElementsAre(&main));
}

TEST_F(SysmonTest, TheOldPIsTakenBackFromAnMThatIsItselfInASystemCall) {
  queue(&RunQueues::put_local, 1);
  block_until_retaken();
  M& successor = wake_up(newest_m());
  G& second = *next_goroutine(successor);
  enter_syscall(second);
  EXPECT_TRUE(leave_syscall().is_done());
  EXPECT_EQ(m.p, &scheduler.p(0));
  EXPECT_TRUE(exit_syscall(second).is_parked());
}

TEST_F(SysmonTest, AHandedOffPWithTimersGetsAnMToWatchThem) {
  m.p->timers.add({100 * kSecond, nullptr, &fresh()});
  block_until_retaken();
  EXPECT_EQ(wake_up(newest_m()).p, &scheduler.p(0));
  EXPECT_EQ(fatal_error, "");
}

TEST_F(ManyPsSysmonTest, APThatNobodyNeedsIsLeftAloneForTenMilliseconds) {
  enter_syscall(main);
  inspect_after(0);
  EXPECT_FALSE(inspect_after(9 * kMillisecond));
  EXPECT_TRUE(inspect_after(kMillisecond));
  EXPECT_EQ(scheduler.ps().idle_count(), 3);
  EXPECT_EQ(fatal_error, "");
}

TEST_F(ManyPsSysmonTest, AReturningMPrefersItsOldPToTheFirstIdleOne) {
  M& worker = start_worker();
  block_until_retaken();
  ASSERT_TRUE(scheduler.work_finder().give_up_p(worker));
  ASSERT_NE(scheduler.snapshot().idle_ps.back(), &scheduler.p(0));
  EXPECT_TRUE(leave_syscall().is_done());
  EXPECT_EQ(m.p, &scheduler.p(0));
}

TEST_F(ManyPsSysmonTest, AReturningMTakesAnIdlePIfItsOldOneIsBusy) {
  block_until_retaken();
  ASSERT_EQ(start_worker().p, &scheduler.p(0));
  EXPECT_TRUE(leave_syscall().is_done());
  EXPECT_EQ(m.p, &scheduler.p(1));
}

}  // namespace
}  // namespace minigo::runtime
