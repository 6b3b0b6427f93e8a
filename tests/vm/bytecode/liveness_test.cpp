#include "vm/bytecode/liveness.h"

#include "tests/vm/machine_fixture.h"
#include "vm/bytecode/pairs.h"

namespace minigo::vm {
namespace {

using testing::ElementsAre;
using testing::IsEmpty;

// The registers that a frame needs when instruction `next` of `code` comes next.
std::vector<int32_t> needed(const Code& code, int next) {
  HandWrittenProgram program;
  const Function& function = program.declare("f", code);
  program.compile(function);
  const bytecode::Liveness liveness(function);
  const uint64_t bits = *liveness.needed_at(function.entry + next);
  std::vector<int32_t> registers;
  for (int32_t slot = 0; slot < 64; ++slot) {
    if ((bits >> slot & 1) != 0) registers.push_back(slot * 8);
  }
  return registers;
}

Instruction call_with(int64_t argument_bytes) {
  return op(Call, kArea, 0, 0, bytecode::stated_size(argument_bytes));
}

TEST(LivenessTest, RegisterIsLiveFromItsWriteToItsLastRead) {
  const Code code = {constant(kX, 1), op(Move, kY, kX), constant(kZ, 2), op(Return)};
  EXPECT_THAT(needed(code, 0), IsEmpty());
  EXPECT_THAT(needed(code, 1), ElementsAre(kX));
  EXPECT_THAT(needed(code, 3), IsEmpty());
}

TEST(LivenessTest, LeaderOfAPairCountsAsItself) {
  const Opcode pair = bytecode::paired(Move16, Move);
  ASSERT_NE(pair, Move16);
  EXPECT_THAT(needed({op(pair, kY, kX), op(Move, kZ, kY), op(Return)}, 0), ElementsAre(kX, kX + 8));
}

TEST(LivenessTest, LoopKeepsWhatItsNextRoundReads) {
  EXPECT_THAT(needed({op(Move24, kY, kX), constant(kZ, 0), op(Jump, 0, 0, jump(-2))}, 2),
              ElementsAre(kX, kX + 8, kX + 16));
}

TEST(LivenessTest, JumpTableReachesEveryArm) {
  const Code code = {op(JumpTable, kX, 0, 1), op(Jump, 0, 0, jump(2)), op(Jump, 0, 0, jump(2)),
                     op(Return8, kY), op(Return8, kZ)};
  EXPECT_THAT(needed(code, 0), ElementsAre(kX, kY, kZ));
}

TEST(LivenessTest, CallReadsItsArgumentsAndWritesItsArea) {
  EXPECT_THAT(needed({call_with(16), op(Return8, kArea)}, 0), ElementsAre(kPassed, kPassed + 8));
}

TEST(LivenessTest, ParkedSelectKeepsItsChannelsAndWhatItSends) {
  const Code code = {op(Select, kArea, kPassed, 2), op(SelectCase, kX, kY, 16, 1),
                     op(SelectCase, kList, kZ, 8), op(Return)};
  EXPECT_THAT(needed(code, 3), ElementsAre(kList, kX, kY, kY + 8));
}

TEST(LivenessTest, WhatARecoveryReturnsIsLiveDuringEveryCall) {
  const Code code = {call_with(0), constant(kX, 0), op(RunDefers, kArea, kList), op(Return8, kX)};
  EXPECT_THAT(needed(code, 1), ElementsAre(kList, kX));
}

TEST(LivenessTest, ArrayInTheFrameIsLiveAsAWhole) {
  const Code code = {op(FrameElement, kZ, kX, kList), wide(Extra, 3, 8L), op(Return)};
  EXPECT_THAT(needed(code, 0), ElementsAre(kList, kX, kX + 8, kX + 16));
}

}  // namespace
}  // namespace minigo::vm
