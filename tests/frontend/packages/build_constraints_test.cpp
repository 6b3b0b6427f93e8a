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

TEST(BuildConstraintsTest, TheOlderLinesCountOnlyAboveABlankLineAndWithoutTheNewer) {
  for (const char* text :
       {"// +build js linux,!cgo\n\npackage p", "// +build js\npackage p",
        "//go:build minigo\n// +build js\n\npackage p", "package p\n// +build js\n\n"}) {
    EXPECT_EQ(text_is_included(text), true) << text;
  }
  for (const char* text : {"// +build linux,cgo\r\n\r\npackage p",
                           "\xEF\xBB\xBF// A.\n\n// +build linux\n//+build js\n\npackage p"}) {
    EXPECT_EQ(text_is_included(text), false) << text;
  }
}

TEST(BuildConstraintsTest, AVersionIsRequiredOnlyIfEveryWayToHoldNeedsOne) {
  EXPECT_EQ(version_required("(linux && go1.22) || (windows && go1.20)"), 20);
  EXPECT_EQ(version_required("!(!go1.23 || js)"), 23);
  EXPECT_EQ(version_required("go1.22 || js"), std::nullopt);
  EXPECT_EQ(version_required("!go1.22"), std::nullopt);
}

}  // namespace
}  // namespace minigo::packages
