#include "tools/seeded/seeded_policy.h"

#include <optional>
#include <set>

#include "runtime/sync/wait_group.h"
#include "tests/runtime/sched/scripted.h"
#include "tools/seeded/strategy.h"

namespace minigo::tools {
namespace {

using namespace runtime;

class SeededPolicyTest : public Scripted {
 protected:
  std::string run_seed(SeededOptions seeded, const Body& main) {
    SchedulerOptions options;
    strategy.emplace(seeded.seed, [](const G& g) -> const void* { return &g; });
    policy.emplace(seeded, *strategy).configure(options);
    return run(options, main);
  }

  // The order in which two goroutines take two steps each.
  std::string interleaving(uint64_t seed) {
    std::string order;
    WaitGroup group{};
    const auto writer = [&](char letter) -> Body {
      return [&, letter](G& g) -> Script {
        for (int i = 0; i < 2; ++i) {
          STEP(schedule_point(g, {&order}));
          order += letter;
        }
        STEP(add(g, group, -1));
      };
    };
    run_seed({.seed = seed}, [&](G& g) -> Script {
      STEP(add(g, group, 2));
      go(g, writer('a'));
      go(g, writer('b'));
      STEP(wait(g, group));
    });
    return order;
  }

  std::optional<Strategy> strategy;
  std::optional<SeededPolicy> policy;
};

TEST_F(SeededPolicyTest, ASeedAlwaysGivesTheSameSchedule) {
  for (uint64_t seed = 0; seed < 50; ++seed) EXPECT_EQ(interleaving(seed), interleaving(seed));
}

TEST_F(SeededPolicyTest, EachStrategyReachesEveryInterleaving) {
  for (uint64_t kind = 0; kind < Strategy::kKinds; ++kind) {
    std::set<std::string> orders;
    for (uint64_t seed = kind; seed < 8000 && orders.size() < 6; seed += Strategy::kKinds) {
      orders.insert(interleaving(seed));
    }
    EXPECT_EQ(orders.size(), 6) << "strategy " << kind;
  }
}

TEST_F(SeededPolicyTest, SleepingTakesExactlyThatMuchVirtualTime) {
  run_seed({.seed = 1}, [&](G& g) -> Script {
    const int64_t start = policy->now();
    STEP(sleep(g, 3600 * kSecond));
    EXPECT_EQ(policy->now() - start, 3600 * kSecond);
  });
}

TEST_F(SeededPolicyTest, ASpinningGoroutineStopsNeitherTheClockNorTheOthers) {
  for (uint64_t seed = 0; seed < 16; ++seed) {
    bool done = false;
    const Body sleeper = [&](G& g) -> Script {
      STEP(sleep(g, 2 * kMillisecond));
      done = true;
    };
    run_seed({.seed = seed}, [&](G& g) -> Script {
      go(g, sleeper);
      while (!done && policy->counts().steps < 200'000) STEP(schedule_point(g, {&done}));
    });
    EXPECT_TRUE(done) << "seed " << seed;
  }
}

TEST_F(SeededPolicyTest, OnlySeedsThatStallLetASleeperOvertakeARunnableGoroutine) {
  int overtakings = 0;
  for (uint64_t seed = 0; seed < 60; ++seed) {
    bool has_run = false;
    const Body other = [&](G&) -> Script {
      has_run = true;
      co_return;
    };
    run_seed({.seed = seed}, [&](G& g) -> Script {
      go(g, other);
      STEP(sleep(g, kSecond));
    });
    if (has_run) continue;
    ++overtakings;
    EXPECT_TRUE(Strategy::stalls(seed));
    EXPECT_EQ(policy->counts().stalled_for, kSecond);
  }
  EXPECT_GT(overtakings, 0);
}

TEST_F(SeededPolicyTest, StepsThatNoOtherGoroutineCouldComeBetweenAreNotObservable) {
  run_seed({}, [&](G& g) -> Script {
    for (int i = 0; i < 1000; ++i) STEP(schedule_point(g, {&g}));
  });
  EXPECT_EQ(policy->counts().steps, 2001);  // A script has a safe point before and after each step.
  EXPECT_EQ(policy->counts().observable_steps, 1);  // The start of main.
}

TEST_F(SeededPolicyTest, DeadlockIsReportedAsInAnyRun) {
  const Body stuck = [](G& g) -> Script { STEP(park(g, WaitReason::SelectNoCases)); };
  EXPECT_EQ(run_seed({}, stuck), "all goroutines are asleep - deadlock!");
}

TEST_F(SeededPolicyTest, DrainingLetsTheOthersFinishAfterMain) {
  for (const bool drain : {false, true}) {
    bool finished = false;
    const Body straggler = [&](G& g) -> Script {
      STEP(sleep(g, kSecond));
      finished = true;
    };
    run_seed({.drain = drain}, [&](G& g) -> Script {
      go(g, straggler);
      for (bool parked = true; parked;) {
        co_yield [&] {
          const Outcome outcome = policy->before_exit(g);
          parked = outcome.is_parked();
          return outcome;
        };
      }
    });
    EXPECT_EQ(finished, drain);
  }
}

}  // namespace
}  // namespace minigo::tools
