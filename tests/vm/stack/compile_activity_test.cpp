#include "vm/stack/compile_activity.h"

#include <gtest/gtest.h>

#include <thread>

namespace minigo::vm {
namespace {

constexpr uint64_t kParent = 7;

TEST(CompileActivityTest, ItIsQuietOnlyOnceNoChildHasWaitedForAWhile) {
  CompileActivity activity;
  EXPECT_TRUE(activity.is_quiet(kParent));
  {
    const CompileActivity::Wait wait(activity, kParent);
    std::this_thread::sleep_for(2 * CompileActivity::kQuietTime);
    EXPECT_FALSE(activity.is_quiet(kParent));
  }
  std::this_thread::sleep_for(2 * CompileActivity::kQuietTime);
  EXPECT_TRUE(activity.is_quiet(kParent));
}

TEST(CompileActivityTest, NoOtherGoroutineIsHeldUp) {
  CompileActivity activity;
  const CompileActivity::Wait wait(activity, kParent);
  for (uint64_t other = kParent + 1; other < 1000; ++other) EXPECT_TRUE(activity.is_quiet(other));
}

}  // namespace
}  // namespace minigo::vm
