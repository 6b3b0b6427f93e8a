#include "runtime/sched/goroutine.h"
#include "tests/vm/machine_fixture.h"

namespace minigo::vm {
namespace {

using testing::ElementsAre;
using testing::HasSubstr;

class MachineTest : public MachineFixture {
 protected:
  // sum(n) = n + sum(n - 1)
  const Function* recursive_sum() {
    Function& sum = program.declare("main.sum");
    program.bodies[&sum] = {op(JumpIfEqualImmediate, kArgument, 0, jump(4)),
                            op(AddImmediate, kPassed, kArgument, -1), wide(Call, kArea, &sum),
                            op(Add, kArgument, kArgument, kArea), op(Return8, kArgument)};
    return &sum;
  }
  Instruction channel_type() {
    return wide(Extra, 0, program.types().channel_of(runtime::ChannelDirection::Both, int_type()));
  }
};

TEST_F(MachineTest, FunctionIsCompiledOnItsFirstCallOnly) {
  const Function* used = &program.declare("main.used", {op(Return)});
  const Function* unused = &program.declare("main.unused", {op(Return)});
  EXPECT_EQ(run({wide(Call, kArea, used), wide(Call, kArea, used), op(Return),
                 wide(Call, kArea, unused)}),
            0);
  EXPECT_THAT(program.compiled, ElementsAre("main.main", "main.used"));
}

TEST_F(MachineTest, FunctionThatCannotCompileEndsTheProgram) {
  EXPECT_EQ(run({wide(Call, kArea, &program.declare("main.huge"))}), 1);
  EXPECT_EQ(output, "main.huge is too large\n");
}

TEST_F(MachineTest, StackGrowsAndKeepsItsFrames) {
  run({constant(kPassed, 10000), wide(Call, kArea, recursive_sum()), op(Move, kPassed, kArea),
       print_int()});
  EXPECT_EQ(output, "50005000 ");
}

TEST_F(MachineTest, StackPastItsLimitIsFatalAndItsTracebackIsElided) {
  EXPECT_EQ(run({call([](NativeCall& call) { call.machine().set_max_stack_bytes(65536); }),
                 constant(kPassed, 10000), wide(Call, kArea, recursive_sum())}),
            2);
  EXPECT_EQ(first_line(), "runtime: goroutine stack exceeds 65536-byte limit");
  EXPECT_THAT(output, HasSubstr("fatal error: stack overflow\n"));
  EXPECT_THAT(output, HasSubstr("...411 frames elided...\n"));
}

TEST_F(MachineTest, DeadlockShowsEveryGoroutineItsCreatorAndTheExplanation) {
  struct Counter final : WaitExplainer {
    std::string explain(Machine&, std::span<runtime::G* const> stuck) const override {
      return std::to_string(stuck.size()) + " wait\n";
    }
  } explainer;
  options.wait_explainer = &explainer;
  const Function* worker = &program.declare("main.worker", {op(Receive, kX, kArgument, kY)});
  EXPECT_EQ(
      run({constant(kY, 0), op(MakeChannel, kX, kY), channel_type(),
           wide(ConstantFunction, kZ, worker), op(Go, kX - kArgument, kZ, 8), op(Send, kY, kY)}),
      2);
  EXPECT_EQ(output,
            "fatal error: all goroutines are asleep - deadlock!\n\n"
            "goroutine 1 [chan send (nil chan)]:\nmain.main()\n\ttest.go:6 +0x58\n\n"
            "goroutine 2 [chan receive]:\nmain.worker()\n\ttest.go:1 +0x8\n"
            "created by main.main in goroutine 1\n\ttest.go:5 +0x48\n\n"
            "Who waits for what:\n\n2 wait\n");
}

TEST_F(MachineTest, LoopWithNoCallsIsPreempted) {
  const Function* spin = &program.declare("main.spin", {op(Jump, 0, 0, 0)});
  EXPECT_EQ(run({wide(ConstantFunction, kZ, spin), op(Go, kX, kZ, 0),
                 call([](NativeCall& call) { return runtime::yield(call.g()); }),
                 call([](NativeCall& call) { return call.exit(7); })}),
            7);
}

TEST_F(MachineTest, FrameKeepsItsObjectsThroughCollections) {
  options.heap.stress_interval = 1;
  run({constant(kY, 42), op(NewFrom, kX, kY), wide(Extra, 0, int_type()), constant(kY, 0),
       wide(New, kZ, int_type()), op(IncrementJumpIfLessImmediate, kY, 200, jump(-1)),
       op(Load, kPassed, kX, 0), print_int()});
  EXPECT_EQ(output, "42 ");
}

TEST_F(MachineTest, NativeResultsFillTheirSlots) {
  run({constant(kArea, 0), constant(kPassed, 3),
       call([](int32_t count) { return std::tuple(int8_t{-1}, std::string(count, 'x'), true); }),
       op(Move16, kX, kArea + 16), op(Move, kPassed, kArea), print_int(), op(Move, kPassed, kX),
       print_int(), op(Move, kPassed, kX + 8), print_int()});
  EXPECT_EQ(output, "-1 3 1 ");
}

TEST_F(MachineTest, NativeReferenceParameterPanicsOnNil) {
  EXPECT_EQ(run({constant(kPassed, 0), call([](int64_t& counter) { ++counter; })}), 2);
  EXPECT_EQ(first_line(), "invalid memory address or nil pointer dereference");
}

TEST_F(MachineTest, NativeStateStartsAfreshInEachRun) {
  const Instruction count = call([](NativeCall& call) { return ++call.state<int64_t>(); });
  for (int i = 0; i < 2; ++i) {
    run({count, count, op(Move, kPassed, kArea), print_int()});
    EXPECT_EQ(output, "2 ");
  }
}

}  // namespace
}  // namespace minigo::vm
