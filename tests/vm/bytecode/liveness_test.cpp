#include "vm/bytecode/liveness.h"

#include "tests/vm/machine_fixture.h"
#include "vm/bytecode/verifier.h"

namespace minigo::vm {
namespace {

class BytecodeTest : public testing::Test {
 protected:
  const Code& compiled(const Listing& listing) {
    const Function& function = program.declare("f", listing);
    program.compile(function);
    return *function.bytecode;
  }

  // Whether a frame needs kPointer when instruction `next` of the listing comes next.
  bool is_live(const Listing& listing, int next) {
    const Code& code = compiled(listing);
    bool found = false;
    bytecode::Liveness(code).for_each_live(&code.instructions()[next + 1], [&](int32_t reg) {
      EXPECT_EQ(reg, kPointer);
      found = true;
    });
    return found;
  }

  HandWrittenProgram program;
};

TEST_F(BytecodeTest, APointerIsLiveFromItsWriteToItsLastRead) {
  const Listing code = {constant(kPointer, 1), op(Move, kY, kPointer), op(Move, kX, kY),
                        op(Return)};
  EXPECT_FALSE(is_live(code, 0));
  EXPECT_TRUE(is_live(code, 1));
  EXPECT_FALSE(is_live(code, 2));
}

TEST_F(BytecodeTest, ALoopKeepsWhatItsNextIterationReads) {
  EXPECT_TRUE(is_live({op(Keep, kPointer), constant(kX, 0), op(Jump, 0, 0, jump(-2))}, 1));
}

TEST_F(BytecodeTest, AJumpTableReachesEveryArm) {
  EXPECT_TRUE(is_live({op(JumpTable, kX, 1), op(Jump, 0, 0, jump(2)), op(Jump, 0, 0, jump(2)),
                       op(Return), op(Keep, kPointer), op(Return)},
                      0));
}

TEST_F(BytecodeTest, AReturnReadsItsResults) {
  constexpr int32_t kWordsToPointer = (kPointer - kArgument) / bytecode::kSlotBytes;
  EXPECT_FALSE(is_live({op(Return, 0, kWordsToPointer)}, 0));
  EXPECT_TRUE(is_live({op(Return, 0, kWordsToPointer + 1)}, 0));
}

TEST_F(BytecodeTest, TheVerifierHoldsEachOperandToItsRole) {
  const auto fault = [&](const Listing& code) { return find_fault(compiled(code)).value_or(""); };
  EXPECT_EQ(fault({op(Move, kX, kY), op(Return)}), "");
  EXPECT_EQ(fault({op(Move, kX, kFrameBytes), op(Return)}),
            "operand b of instruction 1 (Move) is out of range");
  EXPECT_EQ(fault({op(Jump, 0, 0, jump(1))}), "operand c of instruction 1 (Jump) is out of range");
  EXPECT_EQ(fault({op(Move, kX, kY)}), "it runs past its end");
}

}  // namespace
}  // namespace minigo::vm
