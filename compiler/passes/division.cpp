// Dividing by d is multiplying by 2^k / d, rounded up, and dropping the low k bits. Granlund and
// Montgomery showed which k makes that exact for every dividend.
#include <bit>

#include "compiler/passes/intervals.h"
#include "compiler/passes/passes.h"
#include "compiler/passes/rewriting.h"

namespace minigo::passes {
namespace {

// The low word of 2^bits / divisor, rounded up.
int64_t reciprocal(int bits, uint64_t divisor) {
  return static_cast<int64_t>(((__uint128_t{1} << bits) + divisor - 1) / divisor);
}

Value unsigned_quotient(ir::Builder& code, Value x, Interval range, uint64_t divisor) {
  const int bits = std::bit_width(divisor - 1);
  if (range.is_within({0, UINT32_MAX}) && divisor <= UINT32_MAX) {
    return code.binary(Op::MultiplyHighUnsigned, x, reciprocal(64, divisor));
  }
  if (range.is_natural()) {
    const Value high = code.binary(Op::MultiplyHighUnsigned, x, reciprocal(63 + bits, divisor));
    return code.binary(Op::ShiftRightUnsigned, high, bits - 1);
  }
  // The multiplier has 65 bits. Its top one adds x, in a way that cannot overflow.
  const Value high = code.binary(Op::MultiplyHighUnsigned, x, reciprocal(64 + bits, divisor));
  const Value half = code.binary(Op::ShiftRightUnsigned, code.binary(Op::Subtract, x, high), 1);
  return code.binary(Op::ShiftRightUnsigned, code.binary(Op::Add, half, high), bits - 1);
}

// A shift rounds down, where Go rounds towards zero.
Value signed_quotient(ir::Builder& code, Value x, uint64_t divisor) {
  const int bits = std::bit_width(divisor - 1);
  const Value sign = code.binary(Op::ShiftRight, x, 63);
  if (std::has_single_bit(divisor)) {
    const Value bias = code.binary(Op::ShiftRightUnsigned, sign, 64 - bits);
    return code.binary(Op::ShiftRight, code.binary(Op::Add, x, bias), bits);
  }
  // The multiplier has its top bit set, which a signed product takes for -2^63, so x is added back.
  const Value high = code.binary(Op::MultiplyHigh, x, reciprocal(63 + bits, divisor));
  return code.binary(Op::Subtract,
                     code.binary(Op::ShiftRight, code.binary(Op::Add, high, x), bits - 1), sign);
}

// x % 2^n == 0 looks only at the low bits, whatever the sign.
void test_low_bits(ir::Builder& code, Instruction& test) {
  const ir::Function& function = code.function();
  const Instruction& remainder = function[test.operands[0]];
  if (test.condition > Condition::NotEqual || function.constant_of(test.operands[1]) != 0 ||
      remainder.op != Op::Remainder) {
    return;
  }
  const int64_t divisor = function.constant_of(remainder.operands[1]).value_or(0);
  if (divisor > 0 && std::has_single_bit(static_cast<uint64_t>(divisor))) {
    test.operands[0] = code.binary(Op::And, remainder.operands[0], divisor - 1);
  }
}

}  // namespace

void reduce_divisions(ir::Function& function) {
  ir::Builder code(function);
  rewrite_blocks(code, [&](Value, Instruction& instruction) {
    const Op op = instruction.op;
    if (op == Op::Branch || op == Op::Compare || op == Op::Select) test_low_bits(code, instruction);
    return true;
  });
  Intervals intervals(function);
  rewrite_blocks(code, [&](Value value, const Instruction& instruction) {
    intervals.visit(value);
    const Op op = instruction.op;
    const int64_t divisor =
        ir::is_division(op) ? function.constant_of(instruction.operands[1]).value_or(0) : 0;
    if (divisor < 2) return true;
    const Value x = instruction.operands[0];
    const Value quotient = op == Op::Divide || op == Op::Remainder
                               ? signed_quotient(code, x, divisor)
                               : unsigned_quotient(code, x, intervals.of(x), divisor);
    const bool wants_quotient = op == Op::Divide || op == Op::DivideUnsigned;
    const Value result =
        wants_quotient ? quotient
                       : code.binary(Op::Subtract, x, code.binary(Op::Multiply, quotient, divisor));
    intervals.set(result, intervals.of(value));
    return keep_unless_replaced(function, value, result);
  });
  tidy(function);
}

}  // namespace minigo::passes
