#include "compiler/passes/intervals.h"

#include <algorithm>
#include <bit>

#include "compiler/passes/rewriting.h"

namespace minigo::passes {
namespace {

constexpr Interval kNatural{0, INT64_MAX};

Interval product(Interval x, Interval y) {
  Interval all{INT64_MAX, INT64_MIN};
  for (const int64_t a : {x.min, x.max}) {
    for (const int64_t b : {y.min, y.max}) {
      int64_t corner = 0;
      if (__builtin_mul_overflow(a, b, &corner)) return {};
      all = all.joined({corner, corner});
    }
  }
  return all;
}

// All that can be made of the bits that two natural numbers may have.
Interval any_of_bits(Interval x, Interval y) {
  if (!x.is_natural() || !y.is_natural()) return {};
  return {0, static_cast<int64_t>((uint64_t{1} << std::bit_width<uint64_t>(x.max | y.max)) - 1)};
}

Interval shifted_right(Interval x, Interval count, bool keeps_sign) {
  const bool is_exact = count.is_single() && count.is_within({0, 63});
  if (keeps_sign || x.is_natural()) {
    return is_exact ? Interval{x.min >> count.min, x.max >> count.min} : x.joined({0, 0});
  }
  return count.is_within({1, 63}) ? Interval{0, static_cast<int64_t>(UINT64_MAX >> count.min)}
                                  : Interval{};
}

Interval of_binary(Op op, Interval x, Interval y) {
  switch (op) {
    case Op::Add:
      return x.plus(y).value_or(Interval{});
    case Op::Subtract:
      return x.minus(y).value_or(Interval{});
    case Op::Multiply:
      return product(x, y);
    case Op::Divide:
    case Op::DivideUnsigned:
      if (!x.is_natural() || y.min <= 0) return {};
      return {x.min / y.max, x.max / y.min};
    case Op::Remainder:
      if (y.min <= 0) return x.joined({0, 0});
      return {x.is_natural() ? 0 : 1 - y.max, y.max - 1};
    case Op::RemainderUnsigned:
      return y.is_natural() ? Interval{0, std::max<int64_t>(y.max - 1, 0)} : Interval{};
    case Op::And:
      if (!x.is_natural() && !y.is_natural()) return {};
      return {0, std::min(x.is_natural() ? x.max : INT64_MAX, y.is_natural() ? y.max : INT64_MAX)};
    case Op::AndNot:
      return x.is_natural() ? Interval{0, x.max} : Interval{};
    case Op::Or:
    case Op::Xor:
      return any_of_bits(x, y);
    case Op::ShiftLeft:
      if (!y.is_within({0, 62})) return {};
      return product(x, {int64_t{1} << y.min, int64_t{1} << y.max});
    case Op::ShiftRight:
    case Op::ShiftRightUnsigned:
      return shifted_right(x, y, op == Op::ShiftRight);
    case Op::RotateLeft32:
      return Interval::of(ir::Width::Uint32);
    default:
      return {};
  }
}

// What holds whatever the operands are.
Interval of_operation(const Instruction& instruction) {
  if (instruction.op == Op::Constant) return {instruction.number, instruction.number};
  if (instruction.has(ir::kLength)) return kNatural;
  if (ir::is_extension(instruction.op)) return Interval::of(ir::width_of_extension(instruction.op));
  switch (instruction.op) {
    case Op::Load:
      return Interval::of(instruction.width);
    case Op::Compare:
      return {0, 1};
    case Op::CountOnes:
    case Op::CountTrailingZeros:
    case Op::BitLength:
      return {0, 64};
    default:
      return {};
  }
}

}  // namespace

Interval Interval::of(ir::Width width) {
  if (width == ir::Width::Word) return {};
  const int64_t count = int64_t{1} << 8 * bytecode::bytes_in(width);
  return bytecode::extends_sign(width) ? Interval{-count / 2, count / 2 - 1}
                                       : Interval{0, count - 1};
}

std::optional<Interval> Interval::plus(Interval other) const {
  Interval sum;
  const bool wraps = __builtin_add_overflow(min, other.min, &sum.min) ||
                     __builtin_add_overflow(max, other.max, &sum.max);
  return wraps ? std::nullopt : std::optional(sum);
}

std::optional<Interval> Interval::minus(Interval other) const {
  Interval difference;
  const bool wraps = __builtin_sub_overflow(min, other.max, &difference.min) ||
                     __builtin_sub_overflow(max, other.min, &difference.max);
  return wraps ? std::nullopt : std::optional(difference);
}

Interval Intervals::of(Value value) const {
  return known_.covers(value) && known_[value] ? *known_[value] : of_operation(function_[value]);
}

void Intervals::set(Value value, Interval interval) {
  if (!known_.covers(value)) known_.grow(function_.value_count());
  known_[value] = interval;
}

Interval Intervals::visit(Value value) {
  const Interval interval =
      function_[value].type == ir::Type::Integer ? compute(function_[value]) : Interval{};
  set(value, interval);
  return interval;
}

Interval Intervals::compute(const Instruction& instruction) const {
  const auto operand = [&](size_t i) { return of(instruction.operands[i]); };
  if (ir::is_binary(instruction.op)) return of_binary(instruction.op, operand(0), operand(1));
  const Interval widest = of_operation(instruction);
  if (ir::is_extension(instruction.op)) return operand(0).is_within(widest) ? operand(0) : widest;
  if (instruction.op == Op::Negate) return Interval{0, 0}.minus(operand(0)).value_or(widest);
  if (instruction.op == Op::Select) return operand(2).joined(operand(3));
  if (instruction.op != Op::Phi) return widest;
  Interval all = operand(0);
  for (const Value each : instruction.operands) all = all.joined(of(each));
  return all;
}

std::optional<bool> Intervals::decide(ir::Test test) const {
  if (bytecode::compares_floats(test.condition)) {
    const std::optional<int64_t> x = function_.constant_of(test.x),
                                 y = function_.constant_of(test.y);
    return x && y ? std::optional(bytecode::holds(test.condition, *x, *y)) : std::nullopt;
  }
  if (test.x == test.y) return bytecode::holds(test.condition, 0, 0);
  const Interval x = of(test.x), y = of(test.y);
  if (test.condition <= Condition::NotEqual) {
    if (x.max < y.min || y.max < x.min) return test.condition == Condition::NotEqual;
    return x.is_single() && y.is_single() ? std::optional(test.condition == Condition::Equal)
                                          : std::nullopt;
  }
  // An ordering is settled if its two extreme cases agree. Without sign, an interval that holds
  // both -1 and 0 reaches from the least number to the greatest.
  const auto ends = [&](Interval interval) {
    const bool wraps = test.condition >= Condition::Below && interval.min < 0 && interval.max >= 0;
    return wraps ? Interval{0, -1} : interval;
  };
  const bool first = bytecode::holds(test.condition, ends(x).min, ends(y).max);
  const bool last = bytecode::holds(test.condition, ends(x).max, ends(y).min);
  return first == last ? std::optional(first) : std::nullopt;
}

}  // namespace minigo::passes
