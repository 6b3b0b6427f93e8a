#include "tests/runtime/chan/channel_fixture.h"

namespace minigo::runtime {
namespace {

class SelectTest : public ChannelFixture {
 protected:
  SelectCase from(Channel* channel) { return {channel, &value, 0}; }
  SelectCase to(Channel* channel) { return {channel, &value, 1}; }
  Outcome choose(G& g, const std::vector<SelectCase>& cases, bool has_default = false) {
    return select(as(g), cases, has_default, &chosen, &ok);
  }

  uint64_t value = 0, chosen = 99, ok = 99;
};

TEST_F(SelectTest, ReadyCasesAreEquallyLikelyWhereverTheyStand) {
  Channel *closed = make(0), *empty = make(0);
  ASSERT_TRUE(close_channel(main, closed).is_done());
  int counts[6] = {};
  for (int i = 0; i < 6000; ++i) {
    const std::vector cases{from(empty),  from(nullptr), from(closed),
                            from(closed), to(empty),     from(closed)};
    ASSERT_TRUE(choose(main, cases, true).is_done());
    ++counts[chosen];
  }
  for (const int ready : {2, 3, 5}) EXPECT_NEAR(counts[ready], 2000, 150);
  EXPECT_EQ(counts[2] + counts[3] + counts[5], 6000);
}

TEST_F(SelectTest, DefaultIsTakenOnlyIfNothingIsReady) {
  for (const int64_t capacity : {0, 1}) {
    Channel* channel = make(capacity);
    ASSERT_TRUE(choose(main, {from(channel)}, true).is_done());
    EXPECT_EQ(chosen, kSelectDefault);
    const uint64_t sent = 8;
    ASSERT_FALSE(send(another(), channel, &sent).failed());
    ASSERT_TRUE(choose(main, {to(channel)}, true).is_done());
    EXPECT_EQ(chosen, kSelectDefault);
    ASSERT_TRUE(choose(main, {from(channel)}, true).is_done());
    EXPECT_EQ(chosen, 0);
    EXPECT_EQ(value, 8);
  }
}

TEST_F(SelectTest, TheLosingWaitersAreWithdrawn) {
  Channel *first = make(0), *second = make(0);
  G& selector = fresh();
  ASSERT_TRUE(choose(selector, {from(first), to(first), from(second)}).is_parked());
  put(second, 4);
  EXPECT_EQ(resume(), &selector);
  EXPECT_EQ(chosen, 2);
  EXPECT_EQ(value, 4);
  EXPECT_EQ(ok, 1);
  EXPECT_TRUE(first->recvq.empty() && first->sendq.empty());
}

TEST_F(SelectTest, ASenderPassesOverASelectThatHasBeenWonElsewhere) {
  Channel *first = make(0), *second = make(0);
  uint64_t plain = 0;
  ASSERT_TRUE(choose(fresh(), {from(first), from(second)}).is_parked());
  ASSERT_TRUE(receive(another(), second, &plain, nullptr).is_parked());
  put(first, 1);
  put(second, 2);
  EXPECT_EQ(value, 1);
  EXPECT_EQ(plain, 2);
}

TEST_F(SelectTest, ASendCasePanicsWhetherTheCloseComesBeforeOrAfter) {
  Channel *channel = make(0), *other = make(0);
  ASSERT_TRUE(choose(fresh(), {from(other), to(channel)}).is_parked());
  ASSERT_TRUE(close_channel(as(main), channel).is_done());
  resume();
  EXPECT_STREQ(m.resumed_with.message, "send on closed channel");
  EXPECT_TRUE(other->recvq.empty());
  EXPECT_STREQ(choose(main, {to(channel)}, true).message, "send on closed channel");
}

TEST_F(SelectTest, WithNoCasesItBlocksForEver) {
  EXPECT_TRUE(choose(main, {}).is_parked());
  EXPECT_EQ(main.describe_state(), "select (no cases)");
}

TEST_F(SelectTest, AnyOneOfManyCasesCanWin) {
  Random random(1);
  G& selector = fresh();
  for (uint32_t width = 1; width < 50; ++width) {
    std::vector<SelectCase> cases;
    while (cases.size() < width) cases.push_back(from(make(random.below(2))));
    ASSERT_TRUE(choose(selector, cases).is_parked());
    const uint32_t winner = random.below(width);
    put(cases[winner].channel, width);
    ASSERT_EQ(resume(), &selector);
    EXPECT_EQ(chosen, winner);
    EXPECT_EQ(value, width);
    for (const SelectCase& each : cases) EXPECT_TRUE(each.channel->recvq.empty());
  }
}

}  // namespace
}  // namespace minigo::runtime
