// Errors whose place Go writes differently, so that no conformance program can hold them.
#include "tests/frontend/types/checker_fixture.h"

namespace minigo::types {
namespace {

using LimitsTest = CheckerTest;
using testing::HasSubstr;

TEST_F(LimitsTest, ChannelElementIsUnder64Kilobytes) {
  EXPECT_EQ(check("var a chan [1<<16 - 1]byte\nvar b chan [1 << 16]byte"),
            "p.go:2:5: channel element type too large (>64kB)\n");
}

TEST_F(LimitsTest, ArrayFitsInTheAddressSpace) {
  EXPECT_EQ(check("var a *[1 << 40]int\nvar b [2][1 << 50]byte"),
            "p.go:2:5: type [1125899906842624]byte larger than address space\n");
}

TEST_F(LimitsTest, StructFitsInTheAddressSpace) {
  EXPECT_EQ(check("\ntype S struct{ a, b [1 << 49]byte }"),
            "p.go:2:6: type struct{a [562949953421312]byte; b [562949953421312]byte} too large\n");
}

TEST_F(LimitsTest, PrintTakesNoStructOrArray) {
  EXPECT_EQ(check("func f() {\nprintln(1, []int{}, [1]int{}) }"),
            "p.go:2:8: illegal types for operand: print\n\t[1]int\n");
}

TEST_F(LimitsTest, AnonymousInterfaceCannotReferToItself) {
  EXPECT_THAT(check("type I interface{ m() []interface{ I } }"),
              HasSubstr("anonymous interface refers to itself"));
}

TEST_F(LimitsTest, TypeCannotContainItselfThroughATypeArgument) {
  EXPECT_THAT(check("type Box[T any] struct{ value T }\ntype Held Box[Held]"),
              testing::StartsWith("p.go:2:6: invalid recursive type Held\n"));
}

TEST_F(LimitsTest, GenericTypeCannotContainALargerInstanceOfItself) {
  EXPECT_THAT(check("type Growing[T any] struct{ next Growing[[]T] }"),
              HasSubstr("invalid recursive type: Growing refers to itself"));
}

}  // namespace
}  // namespace minigo::types
