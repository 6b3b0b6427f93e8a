#include "tests/vm/machine_fixture.h"

namespace minigo::vm {
namespace {

class UnwindingTest : public MachineFixture {
 protected:
  Function* function(Listing code) {
    code.push_back(op(Return));
    return &program.declare("main.f", std::move(code));
  }

  // The code of a function that defers each of `deferred` in turn, and then runs `body`.
  Listing deferring(std::initializer_list<const Function*> deferred, Instruction body) {
    const Record* list = nullptr;
    for (const Function* function : deferred) list = &records_.emplace_back(Record{list, function});
    return {constant(kList, list),
            body,
            op(JumpIfEqualImmediate, kList, 0, jump(6)),
            op(LoadWord, kX, kList, 0, offsetof(Record, function)),
            op(LoadWord, kList, kList),
            op(CheckNotZero, kX),
            op(CallIndirect, kArea, 0, 0, int64_t{kX}),
            op(Jump, 0, 0, jump(-5))};
  }

  const Function* printing(int64_t value) {
    return function({constant(kPassed, value), print_int()});
  }
  // Prints 1 if it recovers a panic, and 0 if not.
  const Function* recovering() {
    return function(
        {constant(kPassed, 0),
         call_of(bytecode::Operation::Recover, 1),
         constant(kX, 0),
         {Compare, static_cast<uint16_t>(bytecode::Condition::NotEqual), kPassed, kPassed + 8, kX},
         print_int()});
  }
  Instruction panic() {
    return call([] { NativeCall::panic("first"); });
  }
  Instruction panic_again() {
    return call([] { NativeCall::panic("second"); });
  }
  Instruction goexit() {
    return call([](NativeCall& call) { begin_goexit(goroutine_of(call.g())); });
  }

 private:
  struct Record {
    const Record* next;
    const Function* function;
  };

  std::deque<Record> records_;
};

TEST_F(UnwindingTest, DeferredCallsRunNewestFirst) {
  EXPECT_EQ(run(deferring({printing(1), printing(2), printing(3)}, op(Keep, kX))), 0);
  EXPECT_EQ(output, "3 2 1 ");
}

TEST_F(UnwindingTest, RecoveredFunctionMakesItsOtherDeferredCallsAndReturns) {
  const Function* guarded = function(deferring({printing(5), recovering(), printing(4)}, panic()));
  EXPECT_EQ(run({call_of(guarded), call_of(printing(6))}), 0);
  EXPECT_EQ(output, "4 1 5 6 ");
}

TEST_F(UnwindingTest, RecoverWorksOnlyInTheDeferredFunctionItself) {
  EXPECT_EQ(run(deferring({function({call_of(recovering())})}, panic())), 2);
  EXPECT_EQ(first_line(), "0 first");
}

TEST_F(UnwindingTest, RecoverSeesThroughAWrapper) {
  Function* wrapper = function({call_of(recovering())});
  wrapper->is_wrapper = true;
  EXPECT_EQ(run(deferring({wrapper}, panic())), 0);
  EXPECT_EQ(output, "1 ");
}

TEST_F(UnwindingTest, RecoveringALaterPanicEndsTheOneThatItInterrupted) {
  EXPECT_EQ(run(deferring({recovering(), recovering(), function({panic_again()})}, panic())), 0);
  EXPECT_EQ(output, "1 0 ");
}

TEST_F(UnwindingTest, ReportHasEveryPanicOldestFirst) {
  EXPECT_EQ(run(deferring({function({constant(kPassed, 0), call_of(bytecode::Operation::Recover, 1),
                                     panic_again()})},
                          panic())),
            2);
  EXPECT_THAT(output, testing::StartsWith("first [recovered]\nsecond\n\ngoroutine 1 [running]:\n"
                                          "main.f()\n\ttest.go:3 +0x5f\npanic()\n"));
}

TEST_F(UnwindingTest, NilDeferredFunctionPanicsWhenItsTurnComes) {
  EXPECT_EQ(run(deferring({recovering(), nullptr, printing(2)}, op(Keep, kX))), 0);
  EXPECT_EQ(output, "2 1 ");
}

TEST_F(UnwindingTest, GoexitGoesOnAfterAPanicInsideItIsRecovered) {
  const Function* exiting = function(deferring({recovering(), function({panic()})}, goexit()));
  EXPECT_EQ(run(deferring({recovering()}, call_of(exiting))), 2);
  EXPECT_EQ(first_line(),
            "1 0 fatal error: no goroutines (main called runtime.Goexit) - deadlock!");
}

}  // namespace
}  // namespace minigo::vm
