#include <cmath>
#include <limits>

#include "tests/vm/machine_fixture.h"
#include "vm/bytecode/checks.h"

namespace minigo::vm {
namespace {

using bytecode::CheckKind;

constexpr int64_t kSmallest = std::numeric_limits<int64_t>::min();

class DispatchTest : public MachineFixture {
 protected:
  int64_t apply(Opcode opcode, auto x, int64_t y = 0) {
    EXPECT_EQ(run({constant(kX, x), constant(kY, y), op(opcode, kPassed, kX, kY), print_int()}), 0);
    return std::stoll(output);
  }

  std::string panic_of(Opcode opcode, bytecode::Check check, int64_t x, int64_t y) {
    EXPECT_EQ(run({constant(kX, x), constant(kY, y), {opcode, check.encoded(), kX, kY}}), 2);
    return first_line();
  }
};

TEST_F(DispatchTest, SmallestIntegerDividedByMinusOneWraps) {
  EXPECT_EQ(apply(Divide, kSmallest, -1), kSmallest);
  EXPECT_EQ(apply(Remainder, kSmallest, -1), 0);
}

TEST_F(DispatchTest, FloatsOutOfRangeConvertAsOnAmd64) {
  EXPECT_EQ(apply(FloatToInt, std::nan("")), kSmallest);
  EXPECT_EQ(apply(FloatToInt32, 1e30), -2147483648);
}

TEST_F(DispatchTest, JumpTableTakesItsLastJumpOutOfRange) {
  const auto choose = [&](int64_t value) {
    run({constant(kPassed, value), op(JumpTable, kPassed, 1), op(Jump, 0, 0, jump(2)),
         op(Jump, 0, 0, jump(2)), constant(kPassed, 100), print_int()});
    return output;
  };
  EXPECT_EQ(choose(0), "100 ");
  EXPECT_EQ(choose(-1), "-1 ");
  EXPECT_EQ(choose(6), "6 ");
}

TEST_F(DispatchTest, AZeroDivisorPanics) {
  EXPECT_EQ(panic_of(CheckNotZero, {CheckKind::Divisor}, 0, 0), "integer divide by zero");
}

TEST_F(DispatchTest, IndexErrorShowsTheLengthUnlessTheIndexIsNegative) {
  EXPECT_EQ(panic_of(CheckBelow, {CheckKind::Index}, 2, 2), "index out of range [2] with length 2");
  EXPECT_EQ(panic_of(CheckBelow, {CheckKind::Index}, -1, 2), "index out of range [-1]");
  EXPECT_EQ(panic_of(CheckBelow, {CheckKind::Index, true}, -1, 2),
            "index out of range [18446744073709551615] with length 2");
}

TEST_F(DispatchTest, SliceErrorNamesItsBounds) {
  EXPECT_EQ(panic_of(CheckBelowEqual, {CheckKind::MaxAndCapacity}, 5, 4),
            "slice bounds out of range [::5] with capacity 4");
  EXPECT_EQ(panic_of(CheckBelowEqual, {CheckKind::LowAndHighOfThree}, -1, 3),
            "slice bounds out of range [-1::]");
}

// A sanitizer reports the access before the processor can refuse it.
#if !defined(__SANITIZE_ADDRESS__) && !defined(__SANITIZE_THREAD__)
TEST_F(DispatchTest, AFaultNearZeroIsANilDereferenceAndAnyOtherIsFatal) {
  EXPECT_EQ(run({constant(kX, 8), op(LoadWord, kY, kX)}), 2);
  EXPECT_EQ(first_line(), "invalid memory address or nil pointer dereference");
  EXPECT_EQ(run({constant(kX, 0x8000), op(LoadWord, kY, kX)}), 2);
  EXPECT_EQ(first_line(), "unexpected fault address 0x8000");
  EXPECT_THAT(output, testing::HasSubstr("main.main()\n\ttest.go:2 "));
}
#endif

TEST_F(DispatchTest, AFunctionIsReportedOnceWhenItsCountdownEnds) {
  Function& busy = program.declare("main.busy", {op(Return)});
  Function& idle = program.declare("main.idle", {op(Return)});
  busy.countdown = idle.countdown = 2;
  run({call_of(&busy), call_of(&idle), call_of(&busy), call_of(&busy)});
  EXPECT_THAT(program.hot, testing::ElementsAre("main.busy"));
}

}  // namespace
}  // namespace minigo::vm
