// What code is generated. What it computes is for the conformance programs to test.
#include <gmock/gmock.h>

#include "frontend/codegen/compiler.h"
#include "frontend/packages/loader.h"
#include "stdlib/image/embedded.h"
#include "tests/scratch_folder.h"
#include "vm/bytecode/disassembler.h"
#include "vm/bytecode/pairs.h"

namespace minigo::codegen {
namespace {

using bytecode::Opcode;
using testing::Contains;
using testing::ElementsAre;
using testing::HasSubstr;
using testing::Not;
using Lines = std::vector<std::string>;

class GeneratorTest : public ScratchFolderTest {
 protected:
  // Compiles the declarations, and returns function f.
  const bytecode::Function& compile(const std::string& declarations) {
    write("main.go", "package main\n" + declarations + "\nfunc main() {}\n");
    types::Package* main = loader_.load({"main.go"});
    if (main == nullptr) throw std::runtime_error(loader_.diagnostics().render());
    CheckedProgram program{loader_.context(), loader_.checker(), loader_.diagnostics(), main,
                           [this](std::string_view path) { return loader_.library(path); }};
    const auto any_native = [](std::string_view, std::string_view) -> const void* { return ""; };
    compiler_ = std::make_unique<Compiler>(program, any_native, options);
    functions = compiler_->compile_main_package();
    return **std::ranges::find(functions, "main.f", &bytecode::Function::name);
  }

  Lines code(const std::string& declarations) {
    const bytecode::Function& function = compile(declarations);
    Lines lines;
    for (size_t i = 0; i < function.instruction_count; ++i) {
      if (function.code()[i].opcode != Opcode::Extra) lines.push_back(describe(function, i));
    }
    return lines;
  }

  Lines opcodes(const std::string& declarations) {
    Lines names;
    for (const bytecode::Instruction& instruction : compile(declarations).code()) {
      const Opcode opcode = bytecode::unpaired(instruction.opcode);
      if (opcode != Opcode::Extra) names.emplace_back(bytecode::info(opcode).name);
    }
    return names;
  }

  Options options;
  std::vector<const bytecode::Function*> functions;

 private:
  packages::Loader loader_{stdlib::open_package};
  std::unique_ptr<Compiler> compiler_;
};

TEST_F(GeneratorTest, AResultGoesStraightToItsVariable) {
  EXPECT_THAT(code("func f(a, b int) int { a = a - b; return a }"),
              ElementsAre("r16 = r16 - r24", "return r16"));
}

std::string sum_over_iterator(const std::string& on_false) {
  return R"(
func count(n int) func(func(int) bool) {
  return func(yield func(int) bool) { for i := range n { if !yield(i) { )" +
         on_false + R"( } } }
}
func f(n int) (sum int) { for i := range count(n) { sum += i }; return })";
}

TEST_F(GeneratorTest, ASimpleIteratorBecomesThePlainLoop) {
  const Lines names = opcodes(sum_over_iterator("return"));
  EXPECT_THAT(names, Contains("IncrementJumpIfLess"));
  for (const char* name : {"Call", "CallValue", "MakeClosure", "New"}) {
    EXPECT_THAT(names, Not(Contains(name)));
  }
}

TEST_F(GeneratorTest, AnIteratorThatGoesOnAfterFalseIsCalled) {
  EXPECT_THAT(opcodes(sum_over_iterator("continue")), Contains("MakeClosure"));
}

TEST_F(GeneratorTest, ALoopThatZeroesASliceIsOneInstruction) {
  EXPECT_THAT(opcodes("func f(s []bool) { for i := range s { s[i] = false } }"),
              ElementsAre("ClearSlice", "Return"));
}

TEST_F(GeneratorTest, BytesAndStringsAreNotCopiedOnlyToBeLookedAt) {
  const Lines names = opcodes(R"(func f(s string, b []byte) (n int) {
    for _, c := range []byte(s) { n += int(c) }
    switch string(b) { case "a", "b": n++ }
    return })");
  EXPECT_THAT(names, Not(Contains("StringToBytes")));
  EXPECT_THAT(names, Not(Contains("BytesToString")));
}

TEST_F(GeneratorTest, APartOfALargeMapElementIsReadInPlace) {
  EXPECT_THAT(opcodes("func f(m map[int][100]int) int { return m[1][2] }"),
              Not(Contains("LoadOrZero")));
}

TEST_F(GeneratorTest, AConstantOperandIsPartOfTheInstruction) {
  EXPECT_THAT(code("func f(a int) int { return 1 | a/8 }"),
              ElementsAre("r24 = r16 / (1 << 3)", "r24 = r24 | 1", "return r24"));
}

TEST_F(GeneratorTest, AChainOfNarrowOperationsIsExtendedOnce) {
  EXPECT_THAT(opcodes("func f(a, b uint32) uint32 { return (a+b)<<3 - b }"),
              ElementsAre("Add", "ShiftLeftImmediate", "Subtract", "ExtendUint32", "Return8"));
}

TEST_F(GeneratorTest, ACountingLoopEndsInOneInstruction) {
  EXPECT_THAT(code("func f(s []int) { for i := 1; i < len(s); i++ { s[i-1] = i } }"),
              ElementsAre("r40 = 1", "if r24 <= r40 goto 4", "r16[r40 + -1] = r40",
                          "if ++r40 < r24 goto 2", "return"));
}

TEST_F(GeneratorTest, ALoopsConstantsAreLoadedBeforeIt) {
  EXPECT_THAT(code("func f(x float64) { for { x /= 2.5 } }"),
              ElementsAre("r24 = 2.5", "r16 = r16 / r24", "goto 1"));
}

TEST_F(GeneratorTest, ConditionsBecomeJumps) {
  EXPECT_THAT(opcodes("func f(a, b int) { for a%2 == 0 && !(a < b) { a++ } }"),
              ElementsAre("JumpIfAnyBits", "JumpIfLess", "AddImmediate", "JumpIfAnyBits",
                          "JumpIfLessEqual", "Return"));
}

TEST_F(GeneratorTest, AProductIsFusedWithItsUse) {
  EXPECT_THAT(opcodes("func f(p *float64, a, b float64) float64 { *p += a*b; return a*a + b }"),
              ElementsAre("AddProductTo", "MultiplyAddFloat", "Return8"));
}

TEST_F(GeneratorTest, AProductThatIsAVariableIsNotFused) {
  EXPECT_THAT(opcodes("func f(a, b int) int { c := a*b; a = c + b; return a ^ c }"),
              ElementsAre("Multiply", "Add", "Xor", "Return8"));
}

TEST_F(GeneratorTest, AFloatIsLoadedByTheInstructionThatUsesIt) {
  EXPECT_THAT(code("func f(p *struct{ x, y float64 }, a float64) float64 { return a - p.y }"),
              ElementsAre("r32 = r24 - *(r16 + 8)", "return r32"));
}

TEST_F(GeneratorTest, AJumpToAReturnReturns) {
  EXPECT_THAT(
      opcodes("func f(a int) int { if a > 0 { a++ } else { a-- }; return a }"),
      ElementsAre("JumpIfLessImmediate", "AddImmediate", "Return8", "AddImmediate", "Return8"));
}

TEST_F(GeneratorTest, CommonNeighboursArePairedAndTheSecondStaysWhole) {
  const auto instructions = compile("func f(a, b int) int { return a ^ b }").code();
  EXPECT_EQ(instructions[0].opcode, bytecode::paired(Opcode::Xor, Opcode::Return8));
  EXPECT_NE(instructions[0].opcode, Opcode::Xor);
  EXPECT_EQ(instructions[1].opcode, Opcode::Return8);
}

TEST_F(GeneratorTest, ANestedCallLeavesItsResultWhereTheOuterOneWantsIt) {
  EXPECT_THAT(
      code("//go:noinline\nfunc g(a int) int { return a }\nfunc f() int { return g(g(1)) }"),
      ElementsAre("r48 = 1", "call main.g at r32", "call main.g at r16", "return r16"));
}

TEST_F(GeneratorTest, ASmallFunctionIsInlinedWithItsConstantArguments) {
  EXPECT_THAT(code("func g(a, n int) int { return a << n }\nfunc f(a int) int { return g(a, 2) }"),
              ElementsAre("r24 = r16 << 2", "return r24"));
}

TEST_F(GeneratorTest, InlinedCodeRemembersItsCall) {
  const bytecode::Function& f =
      compile("func g(p *int) int { return *p }\nfunc f(p *int) int { return g(p) }");
  const bytecode::Origin& load = f.origin_at(f.entry);
  EXPECT_EQ(load.function->name, "main.g");
  EXPECT_EQ(load.line, 2U);
  EXPECT_EQ(f.origins.at(load.caller).line, 3U);
}

TEST_F(GeneratorTest, AFunctionThatRecoversIsNotInlined) {
  EXPECT_THAT(opcodes("func g() { recover() }\nfunc f() { g() }"), ElementsAre("Call", "Return"));
}

TEST_F(GeneratorTest, SomeLibraryFunctionsAreInstructions) {
  EXPECT_THAT(
      opcodes("import (\"math\"; \"math/bits\")\n"
              "func f(x float64) int { return bits.Len64(math.Float64bits(math.Sqrt(x))) }"),
      ElementsAre("SquareRoot", "BitLength", "Return8"));
}

TEST_F(GeneratorTest, WithoutOptimisationCallsStayCalls) {
  options.optimize = false;
  EXPECT_THAT(opcodes("func g() {}\nfunc f() { g() }"), ElementsAre("Call", "Return"));
}

TEST_F(GeneratorTest, DenseCasesUseATable) {
  EXPECT_THAT(opcodes("func f(a int) { switch a { case 1, 2, 3, 5: a++ } }"),
              Contains("JumpTable"));
}

TEST_F(GeneratorTest, SparseCasesAreSearched) {
  EXPECT_THAT(code("func f(a int) { switch a { case 1, 200, 3000, 50000: a++ } }").front(),
              HasSubstr("if r16 > 2999"));
}

TEST_F(GeneratorTest, AClosureCopiesAVariableThatNeverChanges) {
  EXPECT_THAT(opcodes("func f(a int) func() int { return func() int { return a } }"),
              ElementsAre("Move", "MakeClosure", "Return8"));
}

TEST_F(GeneratorTest, AClosureSharesAVariableThatChanges) {
  EXPECT_THAT(opcodes("func f(a int) func() { return func() { a++ } }"), Contains("NewFrom"));
}

TEST_F(GeneratorTest, ALoopVariableThatOnlyStepsIsNotBoxed) {
  EXPECT_THAT(opcodes("func f() { for i := 0; i < 9; i++ { go func() { println(i) }() } }"),
              Not(Contains("NewFrom")));
}

TEST_F(GeneratorTest, LookingUpBytesInAMapCopiesNothing) {
  EXPECT_THAT(opcodes("func f(m map[string]int, b []byte) int { return m[string(b)] }"),
              ElementsAre("MapFind", "LoadOrZero", "Return8"));
}

TEST_F(GeneratorTest, ATableOfConstantsIsCopiedFromAnImage) {
  EXPECT_THAT(opcodes("func f() [8]int { return [8]int{1, 2, 3, 4, 5, 6, 7, 8} }"),
              ElementsAre("ConstantAddress", "LoadBytes", "ReturnBytes"));
}

TEST_F(GeneratorTest, EachInstanceOfAGenericFunctionHasItsOwnCode) {
  options.optimize = false;
  compile("func g[T int | string](a T) T { return a + a }\nfunc f() { g(1); g(2); g(\"\") }");
  EXPECT_EQ(std::ranges::count(functions, "main.g[...]", &bytecode::Function::name), 2);
}

TEST_F(GeneratorTest, OnlySharedMemoryIsWatchedForRaces) {
  options.instrument = true;
  EXPECT_THAT(code("func f(p *int, a int) { a++; *p = a }"),
              ElementsAre("r24 = r24 + 1", "watch 8 bytes at r16 + 0, write 1, named \"*p\"",
                          "*(r16 + 0) = r24", "return"));
}

TEST_F(GeneratorTest, TheDisassemblerEscapesStrings) {
  EXPECT_EQ(code("func f() string { return \"\\x1b[2J\\n\" }").front(), "r16 = \"\\x1b[2J\\n\"");
}

}  // namespace
}  // namespace minigo::codegen
