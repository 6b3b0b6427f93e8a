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
                            op(AddImmediate, kPassed, kArgument, 0, int64_t{-1}), call_of(&sum),
                            op(Add, kArgument, kArgument, kPassed), op(Return, 0, 1)};
    return &sum;
  }
};

using bytecode::Operation;

TEST_F(MachineTest, FunctionIsCompiledOnItsFirstCallOnly) {
  const Function* used = &program.declare("main.used", {op(Return)});
  const Function* unused = &program.declare("main.unused", {op(Return)});
  EXPECT_EQ(run({call_of(used), call_of(used), op(Return), call_of(unused)}), 0);
  EXPECT_THAT(program.compiled, ElementsAre("main.main", "main.used"));
}

TEST_F(MachineTest, FunctionThatCannotCompileEndsTheProgram) {
  EXPECT_EQ(run({call_of(&program.declare("main.huge"))}), 1);
  EXPECT_EQ(output, "main.huge is too large\n");
}

TEST_F(MachineTest, StackGrowsAndKeepsItsFrames) {
  run({constant(kPassed, 10000), call_of(recursive_sum()), print_int()});
  EXPECT_EQ(output, "50005000 ");
}

TEST_F(MachineTest, StackPastItsLimitIsFatalAndItsTracebackIsElided) {
  EXPECT_EQ(run({call([](NativeCall& call) { call.machine().set_max_stack_bytes(65536); }),
                 constant(kPassed, 10000), call_of(recursive_sum())}),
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
  const Function* worker = &program.declare(
      "main.worker", {op(Move, kPassed, kArgument), call_of(Operation::Receive, 1)});
  const auto* type = program.types().channel_of(runtime::ChannelDirection::Both, int_type());
  EXPECT_EQ(
      run({constant(kPassed, type), constant(kPassed + 8, 0), call_of(Operation::MakeChannel, 2),
           op(Move, kPassed + 16, kPassed), constant(kPassed, worker), constant(kPassed + 8, 1),
           call_of(Operation::Go, 3), constant(kPassed, 0), call_of(Operation::Send, 2)}),
      2);
  EXPECT_EQ(output,
            "fatal error: all goroutines are asleep - deadlock!\n\n"
            "goroutine 1 [chan send (nil chan)]:\nmain.main()\n\ttest.go:9 +0xef\n\n"
            "goroutine 2 [chan receive]:\nmain.worker()\n\ttest.go:2 +0x47\n"
            "created by main.main in goroutine 1\n\ttest.go:7 +0xbf\n\n"
            "Who waits for what:\n\n2 wait\n");
}

TEST_F(MachineTest, LoopWithNoCallsIsPreempted) {
  const Function* spin = &program.declare("main.spin", {op(Loop), op(Jump, 0, 0, jump(-1))});
  EXPECT_EQ(run({constant(kPassed, spin), constant(kPassed + 8, 0), call_of(Operation::Go, 2),
                 call([](NativeCall& call) { return runtime::yield(call.g()); }),
                 call([](NativeCall& call) { return call.exit(7); })}),
            7);
}

TEST_F(MachineTest, FrameKeepsItsObjectsThroughCollections) {
  options.heap.stress_interval = 1;
  run({op(New, kPointer, 0, 0, int_type()), constant(kY, 42), op(StoreWord, kY, kPointer), op(Loop),
       op(New, kX, 0, 0, int_type()), op(AddImmediate, kY, kY, 0, int64_t{1}),
       op(JumpIfLessImmediate, kY, 0, jump(-3), int64_t{300}), op(LoadWord, kPassed, kPointer),
       print_int()});
  EXPECT_EQ(output, "42 ");
}

TEST_F(MachineTest, NativeResultsFillTheirSlots) {
  run({constant(kPassed, 3),
       call([](int32_t count) { return std::tuple(int8_t{-1}, std::string(count, 'x'), true); }),
       print_int(), op(Move, kPassed, kPassed + 16), print_int(), op(Move, kPassed, kPassed + 24),
       print_int()});
  EXPECT_EQ(output, "-1 3 1 ");
}

TEST_F(MachineTest, NativeReferenceParameterPanicsOnNil) {
  EXPECT_EQ(run({constant(kPassed, 0), call([](int64_t& counter) { ++counter; })}), 2);
  EXPECT_EQ(first_line(), "invalid memory address or nil pointer dereference");
}

TEST_F(MachineTest, NativeStateStartsAfreshInEachRun) {
  const Instruction count = call([](NativeCall& call) { return ++call.state<int64_t>(); });
  for (int i = 0; i < 2; ++i) {
    run({count, count, print_int()});
    EXPECT_EQ(output, "2 ");
  }
}

}  // namespace
}  // namespace minigo::vm
