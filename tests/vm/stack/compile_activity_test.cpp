#include "vm/stack/compile_activity.h"

#include <gtest/gtest.h>

#include <thread>

namespace minigo::vm {
namespace {

TEST(CompileActivityTest, ItIsQuietOnlyOnceNobodyHasWaitedForAWhile) {
  CompileActivity activity;
  EXPECT_TRUE(activity.is_quiet());
  {
    const CompileActivity::Wait wait(activity);
    std::this_thread::sleep_for(2 * CompileActivity::kQuietTime);
    EXPECT_FALSE(activity.is_quiet());
  }
  std::this_thread::sleep_for(2 * CompileActivity::kQuietTime);
  EXPECT_TRUE(activity.is_quiet());
}

}  // namespace
}  // namespace minigo::vm
