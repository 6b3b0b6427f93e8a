// Generated programs whose size would exhaust the stack, or the time, of a careless checker.
#include "tests/frontend/types/checker_fixture.h"
#include "tests/repeated.h"

namespace minigo::types {
namespace {

using LargeProgramTest = CheckerTest;

TEST_F(LargeProgramTest, LongSumOfShiftsTakesItsTypeAtTheEnd) {
  ASSERT_EQ(check("var n uint; var x int8 = 2<<n" + repeated(4000, " + 1<<n")), "");
  EXPECT_EQ(type_string(info().type_of(find("2"))), "int8");
}

TEST_F(LargeProgramTest, DuplicateIsFoundAmongManyCases) {
  EXPECT_THAT(check("func f(n int) { switch n {" + repeated(10000, "case {0}:;") + "case 7: } }"),
              testing::HasSubstr("duplicate case 7 (constant of type int)"));
}

TEST_F(LargeProgramTest, FunctionMayHaveVeryManyLocals) {
  EXPECT_EQ(check("func f(v0 int) int {" + repeated(20000, "v{1} := v{0};") + "return v20000 }"),
            "");
}

TEST_F(LargeProgramTest, ChainOfDeclarationsMayBeLongerThanAStackIsDeep) {
  ASSERT_EQ(check(repeated(20000, "const c{0} = c{1} + 1;") + "const c20000 = 0"), "");
  EXPECT_EQ(package->scope->find("c0")->as<Constant>()->value.to_int64(), 20000);
}

TEST_F(LargeProgramTest, ChainOfTypesIsSearchedForCyclesOnce) {
  EXPECT_EQ(check(repeated(20000, "type T{0} struct{{ next T{1} }};") + "type T20000 int"), "");
}

TEST_F(LargeProgramTest, AliasesThatDoubleAtEachStepAreRefusedOnceTheyAreTooLong) {
  const auto doubling = [](int steps) {
    return repeated(steps, "type A{0} = struct{{ a, b A{1} }};") + "type A" +
           std::to_string(steps) + " = int; func g[T any](T) {}; func f(x *A0) { g(x) }";
  };
  EXPECT_EQ(check(doubling(14)), "");
  EXPECT_EQ(check(doubling(60)),
            "p.go:1:22: a type is too long with its parts spelt out (the limit is 8 MB)\n");
}

}  // namespace
}  // namespace minigo::types
