#include "tools/snapshot/arena.h"

#include <gmock/gmock.h>

#include <algorithm>
#include <cstring>
#include <random>

namespace minigo::snapshot {
namespace {

class ArenaTest : public testing::Test {
 protected:
  alignas(4096) std::array<std::byte, 1 << 20> memory_{};
  Arena arena_{memory_};
};

TEST_F(ArenaTest, AHoleIsFilledBeforeTheArenaGrows) {
  auto* large = static_cast<std::byte*>(arena_.allocate(4096, 16, 0));
  arena_.allocate(16, 16, 1);
  arena_.release(large);
  EXPECT_EQ(arena_.allocate(24, 16, 2), large);
  EXPECT_EQ(arena_.allocate(24, 16, 3), large + 32);
}

TEST_F(ArenaTest, AFullArenaThrows) {
  arena_.allocate(memory_.size(), 16, 0);
  EXPECT_THROW(arena_.allocate(1, 16, 1), std::bad_alloc);
}

TEST_F(ArenaTest, BlocksAreAlignedAndApartAndLeaveZerosBehind) {
  std::mt19937 random(1);
  std::map<uint64_t, std::span<std::byte>> held;
  for (uint64_t tag = 0; tag < 600; ++tag) {
    const size_t size = 1 + random() % 3000, alignment = size_t{8} << random() % 6;
    const std::span block(static_cast<std::byte*>(arena_.allocate(size, alignment, tag)), size);
    ASSERT_EQ(reinterpret_cast<uintptr_t>(block.data()) % alignment, 0);
    ASSERT_EQ(std::ranges::count(block, std::byte{0}), std::ssize(block));
    std::ranges::fill(block, std::byte{1});
    held[tag] = block;
    if (const auto gone = held.extract(random() % (tag + 1))) arena_.release(gone.mapped().data());
  }
  ASSERT_EQ(arena_.allocations().size(), held.size());
  for (const auto& [tag, block] : arena_.allocations()) {
    EXPECT_EQ(block.data(), held.at(tag).data());
    arena_.release(block.data());
  }
  EXPECT_EQ(std::ranges::count(memory_, std::byte{0}), std::ssize(memory_));
}

}  // namespace
}  // namespace minigo::snapshot
