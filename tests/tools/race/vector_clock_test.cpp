#include "tools/race/vector_clock.h"

#include <gtest/gtest.h>

#include <algorithm>
#include <map>
#include <vector>

#include "runtime/sched/random.h"

namespace minigo::tools {
namespace {

TEST(VectorClockTest, CopiesAndJoinsBehaveAsThoseOfPlainMaps) {
  for (uint64_t seed = 0; seed < 10; ++seed) {
    runtime::Random random(seed);
    std::vector<uint32_t> ids;
    while (ids.size() < 30) ids.push_back(random.below(1U << (1 + random.below(17))));
    std::vector<VectorClock> clocks(6);
    std::vector<std::map<uint32_t, uint32_t>> models(6);
    for (int step = 0; step < 500; ++step) {
      const uint32_t to = random.below(6), from = random.below(6), id = ids[random.below(30)];
      switch (random.below(8)) {
        case 0:
          clocks[to] = clocks[from];
          models[to] = models[from];
          break;
        case 1:
        case 2:
        case 3:
          clocks[to].join(clocks[from]);
          for (const uint32_t g : ids) models[to][g] = std::max(models[to][g], models[from][g]);
          break;
        default:
          clocks[to].set(id, models[to][id] += 1 + random.below(3));
      }
      for (const uint32_t i : {to, from}) {
        for (const uint32_t g : ids) ASSERT_EQ(clocks[i].get(g), models[i][g]) << "seed " << seed;
      }
    }
  }
}

}  // namespace
}  // namespace minigo::tools
