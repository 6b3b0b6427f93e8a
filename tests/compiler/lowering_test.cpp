#include "tests/compiler/compiler_fixture.h"

namespace minigo::compiler {
namespace {

using LoweringTest = CompilerFixture;

TEST_F(LoweringTest, ALoopThatZeroesASliceIsOneInstruction) {
  EXPECT_THAT(opcodes("func f(s []bool) { for i := range s { s[i] = false } }"),
              ElementsAre("Zero", "Return"));
}

TEST_F(LoweringTest, BytesAndStringsAreNotCopiedOnlyToBeLookedAt) {
  const std::string code = ir(R"(func f(s string, b []byte, m map[string]int) (n int) {
    for _, c := range []byte(s) { n += int(c) }
    switch string(b) { case "a", "b": n++ }
    if string(b) == s { n += m[string(b)] }
    return })");
  EXPECT_THAT(code, Not(HasSubstr("StringToBytes")));
  EXPECT_THAT(code, Not(HasSubstr("BytesToString")));
}

TEST_F(LoweringTest, APartOfALargeMapElementIsReadInPlace) {
  EXPECT_THAT(ir("func f(m map[int][100]int) int { return m[1][2] }"), Not(HasSubstr("Copy")));
}

TEST_F(LoweringTest, APointerIsStoredByAnOperationOfItsOwn) {
  EXPECT_THAT(opcodes("func f(p *string, s string) { *p = s }"),
              ElementsAre("CheckNotZero", "StorePointer", "StoreWord", "Return"));
}

TEST_F(LoweringTest, MarkedLibraryFunctionsAreInstructions) {
  EXPECT_THAT(opcodes("import \"math/bits\"\nfunc f(x uint64) int { return bits.Len64(x) }"),
              ElementsAre("BitLength", "Return"));
}

TEST_F(LoweringTest, AFunctionWithTheNameOfOneIsNot) {
  EXPECT_THAT(
      opcodes("//go:noinline\nfunc Len64(x uint64) int { return 1 }\nfunc f() { Len64(1) }"),
      Contains("Call"));
}

TEST_F(LoweringTest, DenseCasesUseATable) {
  EXPECT_THAT(opcodes("func f(a int) { switch a { case 1, 2, 3, 5, 6, 8, 9: println() } }"),
              Contains("JumpTable"));
}

TEST_F(LoweringTest, SparseCasesAreSearched) {
  EXPECT_THAT(ir("func f(a int) { switch a { case 1, 200, 3000, 50000: println() } }"),
              testing::ContainsRegex("Branch Less v[0-9]+, 3000"));
}

TEST_F(LoweringTest, StringCasesAreFoundByTheirBytes) {
  const std::string code = ir(
      R"(func f(s string) { switch s { case "xa", "xb", "xc", "xd", "xe", "xf", "xg": println() } })");
  EXPECT_THAT(code, HasSubstr("Switch"));
  EXPECT_THAT(code, Not(HasSubstr("EqualBytes")));
}

TEST_F(LoweringTest, AClosureCopiesAVariableThatNeverChanges) {
  EXPECT_THAT(ir("func f(a int) func() int { return func() int { return a } }"),
              Not(HasSubstr("New")));
}

TEST_F(LoweringTest, AClosureSharesAVariableThatChanges) {
  EXPECT_THAT(ir("func f(a int) func() { return func() { a++ } }"), HasSubstr("New [1]int"));
}

TEST_F(LoweringTest, ALoopVariableThatOnlyStepsIsNotBoxed) {
  EXPECT_THAT(ir("func f() { for i := 0; i < 9; i++ { go func() { println(i) }() } }"),
              Not(HasSubstr("New")));
}

TEST_F(LoweringTest, ATableOfConstantsIsCopiedFromAnImage) {
  EXPECT_THAT(ir("func f() []int { return []int{1, 2, 3, 4, 5, 6, 7, 8} }"),
              testing::AllOf(HasSubstr("Copy"), Not(HasSubstr("Store"))));
}

TEST_F(LoweringTest, EachInstanceOfAGenericFunctionHasItsOwnCode) {
  options.optimize = false;
  compile("func g[T int | string](a T) T { return a + a }\nfunc f() { g(1); g(2); g(\"\") }");
  EXPECT_EQ(std::ranges::count(functions, "main.g[...]", &bytecode::Function::name), 2);
}

}  // namespace
}  // namespace minigo::compiler
