#include "tests/compiler/compiler_fixture.h"

namespace minigo::compiler {
namespace {

using EmitterTest = CompilerFixture;

TEST_F(EmitterTest, AResultTakesTheRegisterOfAnOperandThatDies) {
  EXPECT_THAT(bytecode("func f(a int) int { return a - 3 }"),
              ElementsAre("r16 = r16, -3", "return 1 words, and 0 local bytes"));
}

TEST_F(EmitterTest, ALoopsVariableNeedsNoMove) {
  EXPECT_THAT(opcodes("func f(b int) { for a := 1; a < b; a += a { } }"), Not(Contains("Move")));
}

TEST_F(EmitterTest, ANestedCallLeavesItsResultWhereTheOuterOneWantsIt) {
  EXPECT_THAT(opcodes("//go:noinline\nfunc g(a int) int { return a }\nfunc f() { g(g(1)) }"),
              ElementsAre("Constant", "Call", "Call", "Return"));
}

}  // namespace
}  // namespace minigo::compiler
