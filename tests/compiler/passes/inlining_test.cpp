#include "tests/compiler/compiler_fixture.h"

namespace minigo::compiler {
namespace {

using InliningTest = CompilerFixture;

TEST_F(InliningTest, ASmallFunctionIsInlinedWithItsConstantArguments) {
  EXPECT_THAT(
      opcodes("func g(a, n int) int { return a << n }\nfunc f(a int) int { return g(a, 2) }"),
      ElementsAre("ShiftLeftImmediate", "Return"));
}

TEST_F(InliningTest, InlinedCodeRemembersItsCall) {
  const bytecode::Code& code =
      *compile("func g(p *int) int { return *p }\nfunc f(p *int) int { return g(p) }").bytecode;
  const bytecode::Origin& check = code.origin_at(sizeof(bytecode::Instruction));
  EXPECT_EQ(check.function->name, "main.g");
  EXPECT_EQ(check.line, 2U);
  EXPECT_EQ(code.origins.at(check.caller).line, 3U);
}

TEST_F(InliningTest, ASimpleIteratorBecomesThePlainLoop) {
  const std::string code = ir(R"(
func count(n int) func(func(int) bool) {
  return func(yield func(int) bool) { for i := range n { if !yield(i) { return } } }
}
func f(n int) (sum int) { for i := range count(n) { sum += i }; return })");
  for (const char* name : {"CallIndirect", "Closure", "New"})
    EXPECT_THAT(code, Not(HasSubstr(name)));
}

TEST_F(InliningTest, AMethodOfAKnownTypeIsCalledDirectly) {
  EXPECT_THAT(
      opcodes("type T struct{}\nfunc (T) M() {}\nfunc f() { var i interface{ M() } = T{}; i.M() }"),
      ElementsAre("Return"));
}

TEST_F(InliningTest, AFunctionThatRecoversIsNotInlined) {
  EXPECT_THAT(opcodes("func g() { recover() }\nfunc f() { g() }"), ElementsAre("Call", "Return"));
}

TEST_F(InliningTest, OnlyTheDirectiveForbidsIt) {
  EXPECT_THAT(opcodes("//go:noinline\nfunc g() {}\nfunc f() { g() }"), Contains("Call"));
  EXPECT_THAT(opcodes("// It has no //go:noinline.\nfunc g() {}\nfunc f() { g() }"),
              ElementsAre("Return"));
}

TEST_F(InliningTest, WithoutOptimisationCallsStayCalls) {
  options.optimize = false;
  EXPECT_THAT(opcodes("func g() {}\nfunc f() { g() }"), ElementsAre("Call", "Return"));
}

}  // namespace
}  // namespace minigo::compiler
