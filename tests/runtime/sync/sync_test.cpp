#include "runtime/sync/cond.h"
#include "runtime/sync/mutex.h"
#include "runtime/sync/wait_group.h"
#include "tests/runtime/sched/manual_scheduler.h"

namespace minigo::runtime {
namespace {

class SyncTest : public ManualScheduler {
 protected:
  // Lets a woken G find the mutex taken again, and go back to waiting.
  void lose_the_race(G& woken) {
    ASSERT_EQ(m.p->run_queue.take_runnext(), &woken);
    ASSERT_TRUE(std::exchange(as(woken).continuation, nullptr)(woken).is_parked());
  }

  Mutex mutex{};
  RWMutex rw{};
  WaitGroup group{};
  Cond cond{};
};

TEST_F(SyncTest, ANewcomerMayOvertakeAWokenWaiterWhichKeepsItsPlace) {
  G &first = fresh(), &second = fresh();
  ASSERT_TRUE(lock(main, mutex).is_done());
  ASSERT_TRUE(lock(as(first), mutex).is_parked());
  ASSERT_TRUE(lock(as(second), mutex).is_parked());
  EXPECT_EQ(first.describe_state(), "sync.Mutex.Lock");
  ASSERT_TRUE(unlock(as(main), mutex).is_done());
  EXPECT_TRUE(try_lock(main, mutex));
  lose_the_race(first);
  ASSERT_TRUE(unlock(as(main), mutex).is_done());
  EXPECT_EQ(resume(), &first);
  EXPECT_EQ(resume(), nullptr);
}

TEST_F(SyncTest, AWaiterThatLosesAfterAMillisecondIsHandedTheLock) {
  G& starved = fresh();
  ASSERT_TRUE(lock(main, mutex).is_done());
  ASSERT_TRUE(lock(as(starved), mutex).is_parked());
  clock.time += 2 * kMillisecond;
  ASSERT_TRUE(unlock(as(main), mutex).is_done());
  ASSERT_TRUE(lock(main, mutex).is_done());
  lose_the_race(starved);

  EXPECT_TRUE(unlock(as(main), mutex).is_parked());
  EXPECT_FALSE(try_lock(another(), mutex));
  EXPECT_EQ(resume(), &starved);
  EXPECT_EQ(mutex.state, Mutex::kLocked);
  EXPECT_EQ(resume(), &main);
}

TEST_F(SyncTest, AWaitingWriterHoldsUpNewReadersWhichThenGoBeforeTheNextWriter) {
  G &writer = fresh(), &reader = fresh(), &next_writer = fresh();
  ASSERT_TRUE(read_lock(main, rw).is_done());
  EXPECT_FALSE(try_lock(main, rw));
  ASSERT_TRUE(lock(as(writer), rw).is_parked());
  EXPECT_FALSE(try_read_lock(as(reader), rw));
  ASSERT_TRUE(read_lock(reader, rw).is_parked());
  ASSERT_TRUE(read_unlock(as(main), rw).is_done());
  EXPECT_EQ(resume(), &writer);
  ASSERT_TRUE(unlock(writer, rw).is_done());
  ASSERT_TRUE(lock(as(next_writer), rw).is_parked());
  EXPECT_EQ(resume(), &reader);
  ASSERT_TRUE(read_unlock(reader, rw).is_done());
  EXPECT_EQ(resume(), &next_writer);
}

TEST_F(SyncTest, UnlockingWhatIsNotLockedIsFatal) {
  EXPECT_EQ(unlock(main, mutex).kind, Outcome::Kind::Fatal);
  EXPECT_STREQ(unlock(main, mutex).message, "sync: unlock of unlocked mutex");
  EXPECT_STREQ(unlock(main, rw).message, "sync: Unlock of unlocked RWMutex");
  EXPECT_STREQ(read_unlock(main, rw).message, "sync: RUnlock of unlocked RWMutex");
}

TEST_F(SyncTest, AWaitGroupWakesEveryWaiterAtZero) {
  EXPECT_TRUE(wait(main, group).is_done());
  ASSERT_TRUE(add(main, group, 2).is_done());
  for (int i = 0; i < 2; ++i) ASSERT_TRUE(wait(another(), group).is_parked());
  ASSERT_TRUE(add(as(main), group, -1).is_done());
  EXPECT_EQ(resume(), nullptr);
  ASSERT_TRUE(add(as(main), group, -1).is_done());
  for (int i = 0; i < 2; ++i) EXPECT_NE(resume(), nullptr);
  EXPECT_STREQ(add(as(main), group, -1).message, "sync: negative WaitGroup counter");
}

TEST_F(SyncTest, AWaitGroupReusedTooSoonPanicsInTheWaiter) {
  ASSERT_TRUE(add(main, group, 1).is_done());
  ASSERT_TRUE(wait(another(), group).is_parked());
  ASSERT_TRUE(add(as(main), group, -1).is_done());
  ASSERT_TRUE(add(main, group, 1).is_done());
  resume();
  EXPECT_STREQ(m.resumed_with.message,
               "sync: WaitGroup is reused before previous Wait has returned");
}

TEST_F(SyncTest, SignalWakesTheOldestTicketEvenIfItParkedLast) {
  G &older = fresh(), &newer = fresh();
  EXPECT_TRUE(signal(main, cond).is_done());  // Lost: nobody has a ticket.
  const uint32_t first = take_ticket(cond), second = take_ticket(cond);
  ASSERT_TRUE(wait(as(newer), cond, second).is_parked());
  ASSERT_TRUE(wait(as(older), cond, first).is_parked());
  EXPECT_TRUE(signal(as(main), cond).is_done());
  EXPECT_EQ(resume(), &older);
  EXPECT_EQ(resume(), nullptr);
  const uint32_t third = take_ticket(cond);
  EXPECT_TRUE(broadcast(as(main), cond).is_done());
  EXPECT_TRUE(wait(main, cond, third).is_done());
  EXPECT_EQ(resume(), &newer);
}

}  // namespace
}  // namespace minigo::runtime
