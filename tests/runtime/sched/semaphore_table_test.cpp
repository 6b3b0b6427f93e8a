#include "runtime/sched/semaphore_table.h"

#include <gtest/gtest.h>

#include <deque>

#include "runtime/sched/random.h"

namespace minigo::runtime {
namespace {

TEST(SemaphoreTableTest, QueuesThatShareABucketKeepTheirOwnOrder) {
  for (uint64_t seed = 0; seed < 20; ++seed) {
    Random random(seed);
    SemaphoreTable::Bucket bucket;
    std::deque<Waiter> waiters;
    std::array<std::deque<Waiter*>, 40> models;
    for (int step = 0; step < 2000; ++step) {
      auto& model = models[random.below(models.size())];
      if (random.below(2) == 0) {
        ASSERT_EQ(bucket.pop(&model), model.empty() ? nullptr : model.front()) << "seed " << seed;
        if (!model.empty()) model.pop_front();
        continue;
      }
      Waiter& waiter = waiters.emplace_back();
      waiter.object = &model;
      const bool at_front = random.below(4) == 0;
      bucket.push(waiter, at_front);
      model.insert(at_front ? model.begin() : model.end(), &waiter);
    }
  }
}

}  // namespace
}  // namespace minigo::runtime
