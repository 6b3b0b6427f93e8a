// The passes that only machine code gets, and the back end.
#include "tests/compiler/compiler_fixture.h"

namespace minigo::compiler {
namespace {

class MachineCodeTest : public CompilerFixture {
 protected:
  size_t count(const std::string& mnemonic, const std::string& declarations) {
    const std::string code = machine_code(declarations);
    size_t found = 0;
    for (size_t at = 0; (at = code.find(mnemonic + ' ', at)) != code.npos; ++at) {
      found += code[at - 1] == '\n' || code[at - 1] == ' ' ? 1 : 0;
    }
    return found;
  }
};

TEST_F(MachineCodeTest, ACounterWithinTheLengthNeedsNoBoundsCheck) {
  EXPECT_EQ(count("jae", "func f(s []int) { for i := 0; i < len(s); i++ { s[i]++ } }"), 0U);
  EXPECT_EQ(count("jae", "func f(s []int) { for i := 0; i <= len(s); i++ { s[i]++ } }"), 1U);
}

TEST_F(MachineCodeTest, AMaskedIndexNeedsNone) {
  EXPECT_EQ(count("jae", "func f(a *[16]int, i int) int { return a[i&15] }"), 0U);
}

TEST_F(MachineCodeTest, AnAccessIsItsOwnCheckForNil) {
  EXPECT_EQ(count("test", "func f(p *struct{ a, b int }) int { return p.b }"), 0U);
  EXPECT_EQ(count("test", "func f(p *struct{ a [999]int; b int }) int { return p.b }"), 1U);
}

TEST_F(MachineCodeTest, AConstantDivisorBecomesAProduct) {
  EXPECT_EQ(count("idiv", "func f(a int) int { return a/10 + a%7 }"), 0U);
}

TEST_F(MachineCodeTest, AValueIsComputedOnce) {
  EXPECT_EQ(count("imul", "func f(a, b int) int { return (a*b ^ 5) + a*b }"), 1U);
}

TEST_F(MachineCodeTest, AShortIfIsAConditionalMove) {
  EXPECT_THAT(machine_code("func f(a, b int) int { if a < b { a = b }; return a }"),
              HasSubstr("cmov"));
}

TEST_F(MachineCodeTest, TheBytesOfANumberAreMovedTogether) {
  const std::string code = machine_code(R"(import "encoding/binary"
    func f(a, b []byte) { binary.LittleEndian.PutUint64(a, binary.BigEndian.Uint64(b)) })");
  EXPECT_THAT(code, HasSubstr("bswap"));
  EXPECT_THAT(code, Not(HasSubstr("byte ptr [ra")));
}

TEST_F(MachineCodeTest, ShiftsThatRotateAreOneInstruction) {
  EXPECT_EQ(count("rorx", "func f(a uint64) uint64 { return a<<7 | a>>57 }"), 1U);
}

}  // namespace
}  // namespace minigo::compiler
