#include <cmath>
#include <limits>

#include "tests/vm/machine_fixture.h"

namespace minigo::vm {
namespace {

constexpr int64_t kSmallest = std::numeric_limits<int64_t>::min();

class DispatchTest : public MachineFixture {
 protected:
  // `instruction` reads kX and kY, and writes kPassed.
  int64_t evaluate(Instruction instruction, auto x, int64_t y = 0) {
    EXPECT_EQ(run({wide(Constant, kX, x), constant(kY, y), instruction, print_int()}), 0) << output;
    return std::stoll(output);
  }
  int64_t apply(Opcode opcode, int64_t x, int64_t y) {
    return evaluate(op(opcode, kPassed, kX, kY), x, y);
  }

  // The panic of `code`, given a slice in kX of length 2 and capacity 4.
  std::string slice_panic(const Code& code) {
    Code main = {constant(kY, 2), constant(kZ, 4), op(MakeSlice, kX, kY, kZ),
                 wide(Extra, 0, int_type())};
    main.insert(main.end(), code.begin(), code.end());
    EXPECT_EQ(run(main), 2);
    return first_line();
  }
};

TEST_F(DispatchTest, SmallestIntegerDividedByMinusOneWraps) {
  EXPECT_EQ(apply(Divide, kSmallest, -1), kSmallest);
  EXPECT_EQ(apply(Remainder, kSmallest, -1), 0);
}

TEST_F(DispatchTest, DividingByAPowerOfTwoRoundsTowardsZero) {
  for (const int64_t dividend : {kSmallest, -9L, -8L, -1L, 0L, 7L, 9L}) {
    EXPECT_EQ(evaluate(op(DividePowerOfTwo, kPassed, kX, 3), dividend), dividend / 8);
    EXPECT_EQ(evaluate(op(RemainderPowerOfTwo, kPassed, kX, 3), dividend), dividend % 8);
  }
}

TEST_F(DispatchTest, ShiftCountsPastTheWidthShiftEverythingOut) {
  EXPECT_EQ(apply(ShiftLeft, 1, 64), 0);
  EXPECT_EQ(apply(ShiftRight, -8, 200), -1);
  EXPECT_EQ(apply(ShiftRightUnsigned, -8, 64), 0);
}

TEST_F(DispatchTest, FloatsOutOfRangeConvertAsOnAmd64) {
  EXPECT_EQ(evaluate(op(FloatToInt, kPassed, kX), std::nan("")), kSmallest);
  EXPECT_EQ(evaluate(op(FloatToInt32, kPassed, kX), 1e30), -2147483648);
  EXPECT_EQ(evaluate(op(FloatToUint, kPassed, kX), 1e30), kSmallest);
  EXPECT_EQ(evaluate(op(FloatToUint, kPassed, kX), -10.0), -10);
}

TEST_F(DispatchTest, MoveBytesMayOverlapUpwards) {
  run({constant(kX, 1), constant(kX + 8, 2), op(MoveBytes, kX + 8, kX, 16),
       op(Move, kPassed, kX + 16), print_int()});
  EXPECT_EQ(output, "2 ");
}

TEST_F(DispatchTest, JumpTableTakesItsLastJumpOutOfRange) {
  const auto choose = [&](int64_t value) {
    run({constant(kX, value), op(JumpTable, kX, 5, 1), op(Jump, 0, 0, jump(2)),
         op(Jump, 0, 0, jump(2)), constant(kX, 100), op(Move, kPassed, kX), print_int()});
    return output;
  };
  EXPECT_EQ(choose(5), "100 ");
  EXPECT_EQ(choose(4), "4 ");
  EXPECT_EQ(choose(6), "6 ");
}

TEST_F(DispatchTest, DividingByZeroPanics) {
  EXPECT_EQ(run({constant(kY, 0), op(Divide, kX, kY, kY)}), 2);
  EXPECT_EQ(first_line(), "integer divide by zero");
}

TEST_F(DispatchTest, IndexErrorShowsTheLengthUnlessTheIndexIsNegative) {
  EXPECT_EQ(slice_panic({op(Index, kZ, kX, kY)}), "index out of range [2] with length 2");
  EXPECT_EQ(slice_panic({op(Index, kZ, kX, kY, -3)}), "index out of range [-1]");
}

TEST_F(DispatchTest, SliceErrorNamesTheRightmostWrongBound) {
  const auto full = [&](int64_t low, int64_t high, int64_t max) {
    return slice_panic({constant(kY, low), constant(kZ, high), constant(kZ + 8, max),
                        op(ResliceFull, kX, kX, kY), wide(Extra, kZ, 8L)});
  };
  EXPECT_EQ(full(9, 7, 5), "slice bounds out of range [::5] with capacity 4");
  EXPECT_EQ(full(9, 7, 4), "slice bounds out of range [:7:4]");
  EXPECT_EQ(full(9, 3, 4), "slice bounds out of range [9:3:]");
  EXPECT_EQ(full(-1, 3, 4), "slice bounds out of range [-1::]");
}

}  // namespace
}  // namespace minigo::vm
