#include <deque>

#include "tests/runtime/chan/channel_fixture.h"

namespace minigo::runtime {
namespace {

using ChannelTest = ChannelFixture;

TEST_F(ChannelTest, ASendGoesStraightToAWaitingReceiverAndPutsItInRunnext) {
  Channel* channel = make(4);
  uint64_t value = 0, ok = 0;
  G& receiver = another();
  ASSERT_TRUE(receive(receiver, channel, &value, &ok).is_parked());
  put(channel, 7);
  EXPECT_EQ(value, 7);
  EXPECT_EQ(ok, 1);
  EXPECT_EQ(channel_length(channel), 0);
  EXPECT_EQ(m.p->run_queue.runnext(), &receiver);
}

TEST_F(ChannelTest, AReceiveFromAFullBufferRefillsItFromTheFirstSender) {
  Channel* channel = make(2);
  put(channel, 1);
  put(channel, 2);
  const uint64_t third = 3, fourth = 4;
  G& first = another();
  ASSERT_TRUE(send(first, channel, &third).is_parked());
  ASSERT_TRUE(send(another(), channel, &fourth).is_parked());
  EXPECT_EQ(take(channel), 1);
  EXPECT_EQ(channel_length(channel), 2);
  EXPECT_EQ(resume(), &first);
  for (const uint64_t expected : {2, 3, 4}) EXPECT_EQ(take(channel), expected);
}

TEST_F(ChannelTest, CloseGivesReceiversZeroAndFalseInGosOrder) {
  Channel* channel = make(0);
  std::vector<G*> gs;
  uint64_t values[4] = {9, 9, 9, 9}, oks[4] = {9, 9, 9, 9};
  for (int i = 0; i < 4; ++i) {
    ASSERT_TRUE(receive(*gs.emplace_back(&another()), channel, &values[i], &oks[i]).is_parked());
  }
  ASSERT_TRUE(close_channel(as(main), channel).is_done());
  EXPECT_THAT(values, testing::Each(0));
  EXPECT_THAT(oks, testing::Each(0));
  for (const int i : {0, 3, 2, 1}) EXPECT_EQ(resume(), gs[i]);
}

TEST_F(ChannelTest, CloseMakesAWaitingSenderPanicAndKeepsTheBuffer) {
  Channel* channel = make(1);
  put(channel, 5);
  const uint64_t value = 6;
  G& sender = another();
  ASSERT_TRUE(send(sender, channel, &value).is_parked());
  ASSERT_TRUE(close_channel(as(main), channel).is_done());
  EXPECT_EQ(resume(), &sender);
  EXPECT_STREQ(m.resumed_with.message, "send on closed channel");
  EXPECT_EQ(take(channel), 5);
  EXPECT_EQ(take(channel), 0);
}

TEST_F(ChannelTest, MisusePanicsWithGosWords) {
  Channel* channel = make(1);
  const uint64_t value = 1;
  ASSERT_TRUE(close_channel(main, channel).is_done());
  EXPECT_STREQ(send(main, channel, &value).message, "send on closed channel");
  EXPECT_STREQ(close_channel(main, channel).message, "close of closed channel");
  EXPECT_STREQ(close_channel(main, nullptr).message, "close of nil channel");
  for (const int64_t capacity : {int64_t{-1}, int64_t{1} << 60}) {
    EXPECT_STREQ(make_channel(main, *types.basic(Kind::Int), capacity, &channel).message,
                 "makechan: size out of range");
  }
}

TEST_F(ChannelTest, ANilChannelBlocksForEver) {
  uint64_t value = 0;
  EXPECT_TRUE(send(main, nullptr, &value).is_parked());
  EXPECT_EQ(main.describe_state(), "chan send (nil chan)");
  EXPECT_TRUE(receive(as(main), nullptr, &value, nullptr).is_parked());
  EXPECT_EQ(main.describe_state(), "chan receive (nil chan)");
}

TEST_F(ChannelTest, AWaitersChannelAndWhatItBuffersSurviveACollection) {
  Channel* channel = make(1, Kind::String);
  const String text = m.p->cache.copy_string("kept alive by the buffer alone");
  ASSERT_TRUE(send(main, channel, &text).is_done());
  ASSERT_TRUE(send(another(), channel, &text).is_parked());
  scheduler.collector().collect(*as(main).m);
  for (int i = 0; i < 1000; ++i) m.p->cache.copy_string("whatever would reuse its memory");
  String received;
  ASSERT_TRUE(receive(main, channel, &received, nullptr).is_done());
  EXPECT_EQ(received.view(), "kept alive by the buffer alone");
}

// The nth receive gets the nth send, and exactly those that must wait do.
TEST_F(ChannelTest, IsFirstInFirstOutUnderAnySequenceOfOperations) {
  for (uint64_t seed = 0; seed < 40; ++seed) {
    Random random(seed);
    const size_t capacity = seed % 5;
    Channel* channel = make(static_cast<int64_t>(capacity));
    std::deque<uint64_t> sent, received;
    for (int step = 0; step < 100; ++step) {
      if (random.below(2) == 0) {
        const bool parked = send(another(), channel, &sent.emplace_back(random.next())).is_parked();
        ASSERT_EQ(parked, sent.size() > received.size() + capacity) << "seed " << seed;
      } else {
        const bool parked =
            receive(another(), channel, &received.emplace_back(), nullptr).is_parked();
        ASSERT_EQ(parked, received.size() > sent.size()) << "seed " << seed;
      }
    }
    for (size_t i = 0; i < std::min(sent.size(), received.size()); ++i) {
      ASSERT_EQ(received[i], sent[i]) << "seed " << seed;
    }
  }
}

}  // namespace
}  // namespace minigo::runtime
