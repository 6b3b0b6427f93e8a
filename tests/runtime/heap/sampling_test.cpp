#include "runtime/heap/sampling.h"

#include <map>

#include "tests/runtime/heap/memory_fixture.h"

namespace minigo::runtime {
namespace {

class SamplingTest : public MemoryTest, public AllocationSampler {
 protected:
  SamplingTest() { heap.set_sampler(*this); }

  int64_t rate() const override { return bytes_per_sample; }
  void sample(const void* object, size_t size) override {
    last_sampled = object;
    ++samples_by_size[size];
  }

  int64_t bytes_per_sample = 0;
  const void* last_sampled = nullptr;
  std::map<size_t, int> samples_by_size;
};

TEST_F(SamplingTest, ARateOfOneSamplesEachObjectAsItIsHandedOut) {
  bytes_per_sample = 1;
  for (const size_t size : {8, 8, 100, 100'000}) {
    const void* object = cache.allocate_bytes(size);
    EXPECT_EQ(last_sampled, object) << size;
  }
}

TEST_F(SamplingTest, ARateOfZeroSamplesNothing) {
  for (int i = 0; i < 100; ++i) cache.allocate_bytes(100'000);
  EXPECT_TRUE(samples_by_size.empty());
}

// Flushing throws away runs that are known to hold no sample, which must not make samples commoner.
TEST_F(SamplingTest, EachSizeIsSampledInProportionToItsBytes) {
  bytes_per_sample = 8192;
  for (int round = 0; round < 40'000; ++round) {
    for (int i = 0; i < 8; ++i) cache.allocate_bytes(16);
    cache.allocate_bytes(256);
    if (round % 10 == 0) cache.flush();
  }
  EXPECT_NEAR(samples_by_size[16], 40'000 * 8 * 16 / 8192.0, 90);
  EXPECT_NEAR(samples_by_size[256], 40'000 * 256 / 8192.0, 130);
}

using SizeCountsTest = MemoryTest;

TEST_F(SizeCountsTest, ObjectsAreCountedByTheirSizeClass) {
  void* kept = cache.allocate_bytes(100);
  cache.allocate_bytes(100);
  cache.allocate_bytes(100'000);
  collect({kept});
  cache.allocate_bytes(100);
  const SizeCounts counts = heap.count_by_size();
  EXPECT_EQ(counts.allocated[size_class_of(100)], 3);
  EXPECT_EQ(counts.freed[size_class_of(100)], 1);
  EXPECT_EQ(counts.allocated.back(), 1);
  EXPECT_EQ(counts.freed.back(), 1);
}

}  // namespace
}  // namespace minigo::runtime
