#include "tests/vm/machine_fixture.h"

namespace minigo::vm {
namespace {

class UnwindingTest : public MachineFixture {
 protected:
  Function* function(Code code) {
    code.push_back(op(Return));
    return &program.declare("main.f", std::move(code));
  }

  // The code of a function that defers each of `deferred` in turn, and then runs `body`.
  static Code deferring(std::initializer_list<const Function*> deferred, Instruction body) {
    Code code = {constant(kList, 0)};
    for (const Function* function : deferred) {
      code.insert(code.end(),
                  {wide(ConstantFunction, kX, function), op(Defer, kY, kX, 0), op(Extra, kList)});
    }
    code.insert(code.end(), {body, op(RunDefers, kArea, kList)});
    return code;
  }

  const Function* printing(int64_t value) {
    return function({constant(kPassed, value), print_int()});
  }
  // Prints 1 if it recovers a panic, and 0 if not.
  const Function* recovering() {
    return function({op(Recover, kX), op(NotEqualImmediate, kPassed, kX, 0), print_int()});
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
};

TEST_F(UnwindingTest, DeferredCallsRunNewestFirst) {
  EXPECT_EQ(run(deferring({printing(1), printing(2), printing(3)}, op(Move))), 0);
  EXPECT_EQ(output, "3 2 1 ");
}

TEST_F(UnwindingTest, RecoveredFunctionMakesItsOtherDeferredCallsAndReturns) {
  const Function* guarded = function(deferring({printing(5), recovering(), printing(4)}, panic()));
  EXPECT_EQ(run({wide(Call, kArea, guarded), wide(Call, kArea, printing(6))}), 0);
  EXPECT_EQ(output, "4 1 5 6 ");
}

TEST_F(UnwindingTest, RecoverWorksOnlyInTheDeferredFunctionItself) {
  EXPECT_EQ(run(deferring({function({wide(Call, kArea, recovering())})}, panic())), 2);
  EXPECT_EQ(first_line(), "0 first");
}

TEST_F(UnwindingTest, RecoverSeesThroughAWrapper) {
  Function* wrapper = function({wide(Call, kArea, recovering())});
  wrapper->is_wrapper = true;
  EXPECT_EQ(run(deferring({wrapper}, panic())), 0);
  EXPECT_EQ(output, "1 ");
}

TEST_F(UnwindingTest, RecoveringALaterPanicEndsTheOneThatItInterrupted) {
  EXPECT_EQ(run(deferring({recovering(), recovering(), function({panic_again()})}, panic())), 0);
  EXPECT_EQ(output, "1 0 ");
}

TEST_F(UnwindingTest, ReportHasEveryPanicOldestFirst) {
  EXPECT_EQ(run(deferring({function({op(Recover, kX), panic_again()})}, panic())), 2);
  EXPECT_THAT(output, testing::StartsWith("first [recovered]\nsecond\n\ngoroutine 1 [running]:\n"
                                          "main.f()\n\ttest.go:2 +0x18\npanic()\n"));
}

TEST_F(UnwindingTest, NilDeferredFunctionPanicsWhenItsTurnComes) {
  EXPECT_EQ(run(deferring({recovering(), nullptr, printing(2)}, op(Move))), 0);
  EXPECT_EQ(output, "2 1 ");
}

TEST_F(UnwindingTest, GoexitGoesOnAfterAPanicInsideItIsRecovered) {
  const Function* exiting = function(deferring({recovering(), function({panic()})}, goexit()));
  EXPECT_EQ(run(deferring({recovering()}, wide(Call, kArea, exiting))), 2);
  EXPECT_EQ(first_line(),
            "1 0 fatal error: no goroutines (main called runtime.Goexit) - deadlock!");
}

}  // namespace
}  // namespace minigo::vm
