#include "frontend/packages/build_constraints.h"

#include <gtest/gtest.h>

namespace minigo::packages {
namespace {

TEST(BuildConstraintsTest, ASuffixMustNameThisSystemAndArchitecture) {
  for (const char* name : {"a.go", "windows.go", "a_linux.go", "a_amd64.go",
                           "a_linux_amd64_test.go", "a_windows_b.go", "a_unix.go"}) {
    EXPECT_TRUE(name_is_included(name)) << name;
  }
  for (const char* name : {"a.txt", "_a.go", ".a.go", "a_windows.go", "a_linux_arm64.go",
                           "a_darwin_amd64.go", "a_js_test.go", "a_windows.pb.go"}) {
    EXPECT_FALSE(name_is_included(name)) << name;
  }
}

TEST(BuildConstraintsTest, ExpressionsFollowGosPrecedence) {
  for (const char* text : {"linux", "!windows", "linux || js && wasm", "go1.26 && !go1.27",
                           "!(cgo || arm64) && minigo"}) {
    EXPECT_EQ(evaluate_constraint(text), true) << text;
  }
  for (const char* text : {"ignore", "(linux || js) && wasm", "!linux && unix"}) {
    EXPECT_EQ(evaluate_constraint(text), false) << text;
  }
  for (const char* text : {"linux &&", "(linux", "linux amd64", "linux,amd64"}) {
    EXPECT_EQ(evaluate_constraint(text), std::nullopt) << text;
  }
}

}  // namespace
}  // namespace minigo::packages
