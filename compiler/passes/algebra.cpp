#include "compiler/passes/algebra.h"

#include <bit>

#include "compiler/passes/rewriting.h"

namespace minigo::passes {
namespace {

class Algebra {
 public:
  Algebra(ir::Function& function, const Intervals& intervals, Instruction& instruction)
      : function_(function), intervals_(intervals), instruction_(instruction) {}

  Value run() {
    const Op op = instruction_.op;
    const std::optional<int64_t> first = function_.constant_of(x());
    const std::optional<int64_t> second = function_.constant_of(y());
    if (first && second && !(ir::is_division(op) && *second == 0)) {
      // Converting one interface to another moves its first word within the same descriptor.
      const ir::Flags flags = op == Op::Add ? function_[x()].flags & ir::kTypeWord : 0;
      return function_.constant(instruction_.type,
                                static_cast<int64_t>(ir::evaluate(op, *first, *second)), flags);
    }
    if (instruction_.type != ir::Type::Integer) return Value::None;
    if (ir::is_unary(op)) return ir::is_extension(op) ? extension() : Value::None;
    if (first && ir::commutes(op)) return become(op, y(), x());
    if (op == Op::Divide || op == Op::Remainder) {
      if (intervals_.of(x()).is_natural() && intervals_.of(y()).is_natural()) {
        return become(op == Op::Divide ? Op::DivideUnsigned : Op::RemainderUnsigned, x(), y());
      }
    }
    return second ? with_constant(*second) : with_variables();
  }

 private:
  // A value as something plus a constant.
  struct Sum {
    Value term;
    uint64_t constant;
  };

  Value x() const { return instruction_.operands.front(); }
  Value y() const { return instruction_.operands.back(); }
  Value integer(uint64_t number) {
    return function_.constant(ir::Type::Integer, static_cast<int64_t>(number));
  }

  Value become(Op op, Value first, Value second) {
    instruction_.op = op;
    instruction_.operands = {first, second};
    return run();
  }

  // The constant, if `value` is `something op constant`.
  std::optional<int64_t> constant_in(Value value, Op op) const {
    const Instruction& inner = function_[value];
    return inner.op == op ? function_.constant_of(inner.operands[1]) : std::nullopt;
  }
  Value left_of(Value value) const { return function_[value].operands[0]; }

  Sum as_sum(Value value) const {
    const std::optional<int64_t> constant = constant_in(value, Op::Add);
    return constant ? Sum{left_of(value), static_cast<uint64_t>(*constant)} : Sum{value, 0};
  }

  Value extension() {
    const ir::Width width = ir::width_of_extension(instruction_.op);
    if (intervals_.of(x()).is_within(Interval::of(width))) return x();
    const Op inner = function_[x()].op;
    if (ir::is_extension(inner) &&
        bytecode::bytes_in(ir::width_of_extension(inner)) >= bytecode::bytes_in(width)) {
      instruction_.operands = {left_of(x())};
      return run();
    }
    return Value::None;
  }

  Value with_constant(int64_t constant) {
    const auto bits = static_cast<uint64_t>(constant);
    const bool is_power = std::has_single_bit(bits);
    switch (instruction_.op) {
      case Op::Subtract:
        return become(Op::Add, x(), integer(-bits));
      case Op::Add:
        if (const Sum inner = as_sum(x()); inner.constant != 0) {
          return become(Op::Add, inner.term, integer(inner.constant + bits));
        }
        return bits == 0 ? x() : Value::None;
      case Op::Multiply:
        if (bits == 0) return y();
        return is_power ? become(Op::ShiftLeft, x(), integer(std::countr_zero(bits))) : Value::None;
      case Op::DivideUnsigned:
        return is_power ? become(Op::ShiftRightUnsigned, x(), integer(std::countr_zero(bits)))
                        : Value::None;
      case Op::RemainderUnsigned:
        return is_power ? become(Op::And, x(), integer(bits - 1)) : Value::None;
      case Op::AndNot:
        return become(Op::And, x(), integer(~bits));
      case Op::And: {
        const bool is_low_mask = constant >= 0 && std::has_single_bit(bits + 1);
        const bool changes_nothing =
            constant == -1 || (is_low_mask && intervals_.of(x()).is_within({0, constant}));
        return changes_nothing ? x() : bits == 0 ? y() : Value::None;
      }
      case Op::Or:
      case Op::Xor:
      case Op::ShiftLeft:
      case Op::ShiftRight:
      case Op::ShiftRightUnsigned:
        return bits == 0 ? x() : Value::None;
      default:
        return Value::None;
    }
  }

  Value with_variables() {
    switch (instruction_.op) {
      case Op::Subtract:
        return difference();
      case Op::Add:
      case Op::Or:
      case Op::Xor:
        make_rotation(x(), y()) || make_rotation(y(), x());
        return Value::None;
      case Op::ShiftLeft:
      case Op::ShiftRight:
      case Op::ShiftRightUnsigned:
        // A shift masks its count anyway.
        return constant_in(y(), Op::And) == 63 ? become(instruction_.op, x(), left_of(y()))
                                               : Value::None;
      default:
        return Value::None;
    }
  }

  // The length of s[i:i+n] is such a difference.
  Value difference() {
    const Sum minuend = as_sum(x()), subtrahend = as_sum(y());
    if (minuend.term == subtrahend.term) return integer(minuend.constant - subtrahend.constant);
    const Instruction& sum = function_[x()];
    if (sum.op != Op::Add) return Value::None;
    return sum.operands[0] == y()   ? sum.operands[1]
           : sum.operands[1] == y() ? sum.operands[0]
                                    : Value::None;
  }

  // x<<n | x>>(size-n)
  bool make_rotation(Value high, Value low) {
    const bool is_narrow = function_[high].op == Op::ExtendUint32;
    if (is_narrow) high = left_of(high);
    const std::optional<int64_t> left = constant_in(high, Op::ShiftLeft);
    const std::optional<int64_t> right = constant_in(low, Op::ShiftRightUnsigned);
    if (!left || !right || *left <= 0 || *right <= 0 || *left + *right != (is_narrow ? 32 : 64))
      return false;
    const Value rotated = left_of(high);
    if (rotated != left_of(low)) return false;
    // Lowering shifts a uint32 as it is, so only an unusual expression has more bits here.
    if (is_narrow && !intervals_.of(rotated).is_within(Interval::of(ir::Width::Uint32)))
      return false;
    instruction_.op = is_narrow ? Op::RotateLeft32 : Op::RotateLeft;
    instruction_.operands = {rotated, integer(*left)};
    return true;
  }

  ir::Function& function_;
  const Intervals& intervals_;
  Instruction& instruction_;
};

}  // namespace

Value simplify_arithmetic(ir::Function& function, const Intervals& intervals,
                          Instruction& instruction) {
  return Algebra(function, intervals, instruction).run();
}

}  // namespace minigo::passes
