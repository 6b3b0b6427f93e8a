#include "tools/race/shadow_memory.h"

#include <gtest/gtest.h>

namespace minigo::tools {
namespace {

class ShadowMemoryTest : public testing::Test {
 protected:
  // Each returns the goroutine that the access races with, or zero.
  uint32_t access(Access kind, size_t offset, size_t size) {
    const std::optional<Race> race = shadow.record(memory + offset, size, kind);
    return race ? race->previous.goroutine : 0;
  }
  uint32_t read(uint32_t g, size_t offset = 0, size_t size = 8) {
    return access({.goroutine = g}, offset, size);
  }
  uint32_t write(uint32_t g, size_t offset = 0, size_t size = 8) {
    return access({.goroutine = g, .is_write = true}, offset, size);
  }
  uint32_t store(uint32_t g) {
    return access({.goroutine = g, .is_write = true, .is_atomic = true}, 0, 8);
  }

  alignas(8) char memory[512] = {};
  int lock = 0;
  HappensBefore order;
  ShadowMemory shadow{order};
};

TEST_F(ShadowMemoryTest, ReadsNeverRaceWithEachOtherButAWriteRacesWithAnyOfThem) {
  EXPECT_EQ(read(1), 0);
  EXPECT_EQ(read(2), 0);
  order.order(2, 3);
  EXPECT_EQ(write(3), 1);
}

TEST_F(ShadowMemoryTest, AReleaseCoversOnlyWhatCameBeforeIt) {
  write(1, 0);
  order.release(1, &lock);
  write(1, 8);
  order.acquire(2, &lock);
  EXPECT_EQ(read(2, 0), 0);
  EXPECT_EQ(read(2, 8), 1);
}

TEST_F(ShadowMemoryTest, NeighbouringBytesAreDifferentVariables) {
  EXPECT_EQ(write(1, 0, 3), 0);
  EXPECT_EQ(write(2, 3, 300), 0);
  EXPECT_EQ(write(3, 303, 1), 0);
  EXPECT_EQ(read(3, 302, 2), 2);
}

TEST_F(ShadowMemoryTest, AtomicsRaceOnlyWithPlainAccesses) {
  EXPECT_EQ(store(1), 0);
  EXPECT_EQ(store(2), 0);
  EXPECT_NE(read(3), 0);
}

TEST_F(ShadowMemoryTest, AWriteIsRememberedHoweverManyReadersFollowIt) {
  write(1);
  for (uint32_t g = 2; g < 20; ++g) {
    order.order(1, g);
    EXPECT_EQ(read(g), 0);
  }
  EXPECT_EQ(read(20), 1);
}

TEST_F(ShadowMemoryTest, AnAccessIsARepeatOnlyWithinOneMoment) {
  write(1);
  EXPECT_TRUE(shadow.is_repeat(memory, 4, {.goroutine = 1}));
  EXPECT_FALSE(shadow.is_repeat(memory, 12, {.goroutine = 1}));
  order.release(1, &lock);
  EXPECT_FALSE(shadow.is_repeat(memory, 4, {.goroutine = 1}));
}

TEST_F(ShadowMemoryTest, FreedMemoryHasNoPast) {
  write(1, 0, 16);
  shadow.forget([&](const void* word) { return word == memory; });
  EXPECT_EQ(write(2, 0), 0);
  EXPECT_EQ(write(2, 8), 1);
}

TEST_F(ShadowMemoryTest, AReceiveComesBeforeTheSendThatReusesItsPlaceAndNoEarlierOne) {
  order.make_channel(&lock, 2);
  order.send_to_buffer(1, &lock);
  write(2, 0, 16);
  order.receive_from_buffer(2, &lock);
  order.send_to_buffer(1, &lock);
  EXPECT_EQ(read(1, 0), 2);
  order.send_to_buffer(1, &lock);
  EXPECT_EQ(read(1, 8), 0);
}

}  // namespace
}  // namespace minigo::tools
