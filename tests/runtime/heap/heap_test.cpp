#include "runtime/heap/heap.h"

#include <algorithm>
#include <random>

#include "tests/runtime/heap/memory_fixture.h"

namespace minigo::runtime {
namespace {

constexpr size_t kMegabyte = size_t{1} << 20;

using HeapTest = MemoryTest;

TEST_F(HeapTest, AppendGrowsThroughGosCapacities) {
  const auto capacities = [](const Type* element) {
    std::vector<int64_t> seen{grown_capacity(element, 0, 1)};
    while (seen.back() < 1000)
      seen.push_back(grown_capacity(element, seen.back(), seen.back() + 1));
    return seen;
  };
  using Capacities = std::vector<int64_t>;
  EXPECT_EQ(capacities(byte), (Capacities{8, 16, 32, 64, 128, 256, 512, 896, 1408}));
  EXPECT_EQ(capacities(integer), (Capacities{1, 2, 4, 8, 16, 32, 64, 128, 256, 512, 848, 1280}));
  EXPECT_EQ(capacities(string), (Capacities{1, 2, 4, 8, 16, 32, 71, 143, 303, 591, 1023}));
  EXPECT_LT(grown_capacity(integer, 0, int64_t{1} << 60), 0);
}

TEST_F(HeapTest, EmptyObjectsShareOneAddressOutsideTheHeap) {
  void* empty = cache.allocate(struct_of({}));
  ASSERT_NE(empty, nullptr);
  EXPECT_EQ(cache.allocate_array(pointer, 0), empty);
  EXPECT_EQ(heap.object_start(empty), nullptr);
}

TEST_F(HeapTest, EveryByteOfAnObjectLeadsToItsStart) {
  for (const size_t size : kClassSizes) {
    for (int repeat = 0; repeat < 50; ++repeat) {
      auto* object = static_cast<char*>(cache.allocate_bytes(size));
      ASSERT_EQ(heap.object_start(object), object) << size;
      ASSERT_EQ(heap.object_start(object + size - 1), object) << size;
    }
  }
}

TEST_F(HeapTest, ThePointerWordsOfAnObjectAreThoseThatTheCollectorFollows) {
  const Type* pair = struct_of({integer, pointer});
  const Type* large = struct_of({types.array_of(40, pair), integer, string});
  for (const Type* type : {integer, pair, types.array_of(5, pair), large}) {
    void* object = cache.allocate(type);
    const std::vector<uint8_t> words = heap.pointer_words(object);
    ASSERT_GE(words.size(), type->size / kWordSize);
    for (size_t index = 0; index < type->size / kWordSize; ++index) {
      void* target = word(object, index) = cache.allocate(integer);
      cache.flush();
      EXPECT_EQ(words[index] == 1, reaches(object, target)) << type->size << " bytes, at " << index;
      word(object, index) = nullptr;
    }
  }
}

TEST_F(HeapTest, AnImpossibleSizeFailsAndTheHeapCarriesOn) {
  EXPECT_EQ(cache.allocate_bytes(size_t{1} << 47), nullptr);
  EXPECT_EQ(cache.allocate_array(string, size_t{1} << 62), nullptr);
  EXPECT_FALSE(heap.limit_reached());
  EXPECT_NE(cache.allocate(integer), nullptr);
}

TEST_F(HeapTest, StatisticsAreExactAfterAFlush) {
  for (int i = 0; i < 1001; ++i) cache.allocate(string);
  cache.flush();
  EXPECT_EQ(heap.statistics().allocations, 1001U);
  EXPECT_EQ(heap.statistics().allocated_bytes, 16016U);
  collect();
  EXPECT_EQ(heap.statistics().frees, 1001U);
  EXPECT_EQ(heap.statistics().allocated_bytes, 0U);
  EXPECT_EQ(heap.statistics().total_allocated_bytes, 16016U);
}

TEST_F(HeapTest, ACollectionIsWantedOnceWhenTheHeapHasGrownByGogc) {
  int requests = 0;
  heap.on_collection_wanted([&] { ++requests; });
  heap.set_gc_percent(50);
  collect({cache.allocate_bytes(40 * kMegabyte)});
  requests = 0;
  cache.allocate_bytes(23 * kMegabyte);
  EXPECT_EQ(requests, 0);
  cache.allocate_bytes(2 * kMegabyte);
  cache.allocate_bytes(2 * kMegabyte);
  EXPECT_EQ(requests, 1);
}

TEST_F(HeapTest, WithGogcOffOnlyTheSoftLimitAsksForACollection) {
  heap.set_gc_percent(parse_gc_percent("off"));
  cache.allocate_bytes(100 * kMegabyte);
  EXPECT_FALSE(heap.collection_wanted());
  heap.set_soft_limit(110 * kMegabyte);
  cache.allocate_bytes(20 * kMegabyte);
  EXPECT_TRUE(heap.collection_wanted());
}

TEST_F(HeapTest, GarbageIsReusedSoTheHeapStaysNearItsLiveSize) {
  std::vector<void*> live(1000);
  for (size_t i = 0; i < 500'000; ++i) {
    live[i * 7 % live.size()] = cache.allocate_bytes(200 + i % 1000);
    if (heap.collection_wanted()) collect(live);
  }
  EXPECT_GT(heap.statistics().total_allocated_bytes, 300 * kMegabyte);
  EXPECT_LT(heap.statistics().mapped_bytes, 20 * kMegabyte);
}

TEST_F(HeapTest, PagesThatStayUnusedGoBackToTheSystem) {
  cache.allocate_bytes(200 * kMegabyte);
  for (int cycle = 0; cycle < 60; ++cycle) collect();
  const HeapStatistics statistics = heap.statistics();
  EXPECT_LT(statistics.mapped_bytes - statistics.released_bytes, 10 * kMegabyte);
}

// The model is a list of live blocks, each filled with a byte of its own.
TEST_F(HeapTest, PropertyBlocksComeZeroedAndKeepTheirContents) {
  std::mt19937_64 random(1);
  AllocationCache other(heap);
  std::vector<void*> roots(300);
  std::vector<std::string> model(roots.size());
  for (int step = 0; step < 20'000; ++step) {
    const size_t index = random() % roots.size();
    const std::string_view held(static_cast<char*>(roots[index]), model[index].size());
    ASSERT_TRUE(held == model[index]) << "step " << step;

    const size_t size = 1 + random() % (size_t{2} << random() % 17);
    AllocationCache& chosen = random() % 2 == 0 ? cache : other;
    auto* block = static_cast<char*>(random() % 2 == 0 ? chosen.allocate_bytes(size)
                                                       : chosen.allocate_conservative(size));
    ASSERT_TRUE(std::string_view(block, size) == std::string(size, 0)) << "step " << step;
    model[index].assign(size, static_cast<char>(1 + step % 255));
    model[index].copy(block, size);
    roots[index] = block;

    if (random() % 200 == 0) collect(roots);
    if (random() % 500 == 0) chosen.flush();
    if (random() % 2000 == 0) heap.release_free_memory();
  }
}

struct LimitedHeapTest : MemoryTest {
  LimitedHeapTest() : MemoryTest({.gc_percent = -1, .memory_limit = 4 * kMegabyte}) {}
};

TEST_F(LimitedHeapTest, OnlyLiveMemoryReachesTheLimit) {
  std::vector<void*> live{cache.allocate_bytes(3 * kMegabyte)};
  for (int i = 0; i < 20'000; ++i) {
    ASSERT_NE(cache.allocate_bytes(1000), nullptr);
    if (heap.collection_wanted()) collect(live);
  }
  collect(live);
  EXPECT_FALSE(heap.is_overdrawn());
  live.push_back(cache.allocate_bytes(2 * kMegabyte));
  collect(live);
  EXPECT_TRUE(heap.is_overdrawn());
  EXPECT_TRUE(heap.limit_reached());
}

TEST_F(LimitedHeapTest, AsMuchAgainIsLentUntilTheNextCollection) {
  EXPECT_EQ(cache.allocate_bytes(5 * kMegabyte), nullptr);
  EXPECT_NE(cache.allocate_bytes(3 * kMegabyte), nullptr);
  void* kept = cache.allocate_bytes(3 * kMegabyte);
  EXPECT_TRUE(heap.is_overdrawn());
  EXPECT_EQ(cache.allocate_bytes(3 * kMegabyte), nullptr);
  collect({kept});
  EXPECT_FALSE(heap.is_overdrawn());
}

TEST_F(LimitedHeapTest, StacksAndObjectsShareTheLimit) {
  constexpr size_t kStack = 3 * kMegabyte;
  EXPECT_TRUE(cache.charge(kStack));
  cache.allocate_bytes(2 * kMegabyte);
  EXPECT_TRUE(heap.is_overdrawn());
  heap.refund(kStack);
  EXPECT_FALSE(heap.is_overdrawn());
}

TEST(SoftLimitTest, ItIsSpeltAsGoSpellsIt) {
  EXPECT_EQ(parse_soft_limit("50MiB"), 50 << 20);
  EXPECT_EQ(parse_soft_limit("7B"), 7);
  EXPECT_EQ(parse_soft_limit("1024"), 1024);
  EXPECT_EQ(parse_soft_limit("off"), INT64_MAX);
  for (const char* malformed : {"50MB", "MiB", "-1", "1.5GiB", "9000000TiB", " 1"}) {
    EXPECT_EQ(parse_soft_limit(malformed), std::nullopt) << malformed;
  }
}

struct StressedHeapTest : MemoryTest {
  StressedHeapTest() : MemoryTest({.stress_interval = 3}) {}
};

TEST_F(StressedHeapTest, ACollectionIsWantedAtEveryThirdAllocation) {
  for (int count = 1; count <= 12; ++count) {
    cache.allocate(integer);
    ASSERT_EQ(heap.collection_wanted(), count % 3 == 0) << count;
    if (heap.collection_wanted()) collect();
  }
}

}  // namespace
}  // namespace minigo::runtime
