#include "compiler/lower/arithmetic.h"

#include "compiler/lower/calls.h"
#include "compiler/lower/conversions.h"
#include "compiler/lower/expressions.h"
#include "compiler/lower/strings.h"

namespace minigo::lower {
namespace {

constexpr int64_t kWordBits = 64;

bool is_shift(Operator operation) {
  return operation == Operator::ShiftLeft || operation == Operator::ShiftRight;
}

Op integer_op(Operator operation, bool has_sign) {
  switch (operation) {
    case Operator::Add:
      return Op::Add;
    case Operator::Subtract:
      return Op::Subtract;
    case Operator::Multiply:
      return Op::Multiply;
    case Operator::Divide:
      return has_sign ? Op::Divide : Op::DivideUnsigned;
    case Operator::Remainder:
      return has_sign ? Op::Remainder : Op::RemainderUnsigned;
    case Operator::And:
      return Op::And;
    case Operator::AndNot:
      return Op::AndNot;
    case Operator::Or:
      return Op::Or;
    default:
      return Op::Xor;
  }
}

Op float_op(Operator operation, bool is_single) {
  if (operation == Operator::Add) return is_single ? Op::AddFloat32 : Op::AddFloat;
  if (operation == Operator::Subtract) return is_single ? Op::SubtractFloat32 : Op::SubtractFloat;
  if (operation == Operator::Multiply) return is_single ? Op::MultiplyFloat32 : Op::MultiplyFloat;
  return is_single ? Op::DivideFloat32 : Op::DivideFloat;
}

Value integer_arithmetic(ir::Builder& code, Operator operation, const Operand& left, Value right) {
  const Op op = integer_op(operation, is_signed(left.type));
  if (ir::is_division(op)) code.check({ir::CheckKind::Divisor}, right, code.integer(0));
  const Value result = code.binary(op, left.only(), right);
  // The least integer divided by -1 overflows too.
  const bool may_overflow = op <= Op::Multiply || op == Op::Divide;
  return may_overflow ? code.extend(result, width_of(left.type)) : result;
}

// Go shifts every bit out where the IR would wrap the count around.
Value shift(ir::Builder& code, Operator operation, const Operand& left, const Operand& count) {
  if (is_signed(count.type)) {
    code.check({ir::CheckKind::ShiftCount}, count.only(), code.integer(INT64_MAX));
  }
  const ir::Test is_small{Condition::Below, count.only(), code.integer(kWordBits)};
  if (operation == Operator::ShiftRight && is_signed(left.type)) {
    return code.binary(Op::ShiftRight, left.only(),
                       code.select(is_small, count.only(), code.integer(kWordBits - 1)));
  }
  const bool is_left = operation == Operator::ShiftLeft;
  const Value shifted =
      code.binary(is_left ? Op::ShiftLeft : Op::ShiftRightUnsigned, left.only(), count.only());
  const Value result = code.select(is_small, shifted, code.integer(0));
  return is_left ? code.extend(result, width_of(left.type)) : result;
}

// A complex64 is computed in double precision and rounded afterwards, as Go does.
Operand complex_arithmetic(Body& body, Operator operation, const Operand& left,
                           const Operand& right) {
  ir::Builder& code = body.code;
  const Type* wide = body.basic(Kind::Complex128);
  const Operand x = convert(body, left, wide), y = convert(body, right, wide);
  const auto combine = [&](Op op, int i, int j) { return code.binary(op, x.words[i], y.words[j]); };
  Operand result{wide};
  if (operation == Operator::Divide) {
    result = call_runtime(body, "complexDivide", {x, y}).front();
  } else if (operation == Operator::Multiply) {
    const Value products[] = {combine(Op::MultiplyFloat, 0, 0), combine(Op::MultiplyFloat, 1, 1),
                              combine(Op::MultiplyFloat, 0, 1), combine(Op::MultiplyFloat, 1, 0)};
    result.words = {code.binary(Op::SubtractFloat, products[0], products[1]),
                    code.binary(Op::AddFloat, products[2], products[3])};
  } else {
    const Op op = float_op(operation, false);
    result.words = {combine(op, 0, 0), combine(op, 1, 1)};
  }
  return convert(body, result, left.type);
}

}  // namespace

Operand right_operand(Body& body, Operator operation, ExpressionId id) {
  const types::ConstantValue* count = is_shift(operation) ? body.info().constant_of(id) : nullptr;
  if (count == nullptr) return evaluate(body, id);
  const uint64_t bits = std::min<uint64_t>(count->to_uint64().value_or(kWordBits), kWordBits);
  return {body.basic(Kind::Uint), {body.code.integer(static_cast<int64_t>(bits))}};
}

Operand arithmetic(Body& body, Operator operation, const Operand& left, const Operand& right) {
  const Type* type = left.type;
  if (is_shift(operation)) return {type, {shift(body.code, operation, left, right)}};
  if (type->kind == Kind::String) return concatenate(body, {left, right}, type);
  if (is_complex(type)) return complex_arithmetic(body, operation, left, right);
  if (is_integer(type))
    return {type, {integer_arithmetic(body.code, operation, left, right.only())}};
  const Op op = float_op(operation, type->kind == Kind::Float32);
  return {type, {body.code.binary(op, left.only(), right.only())}};
}

Operand unary_arithmetic(Body& body, Operator operation, Operand value) {
  ir::Builder& code = body.code;
  if (operation == Operator::Plus) return value;
  for (Value& word : value.words) {
    const ir::Type type = body.function[word].type;
    if (operation == Operator::Not) {
      word = code.compare(code.is_zero(word));
    } else if (ir::is_float(type)) {
      word = code.unary(type == ir::Type::Float64 ? Op::NegateFloat : Op::NegateFloat32, word);
    } else {
      word = operation == Operator::Negate ? code.unary(Op::Negate, word)
                                           : code.binary(Op::Xor, word, -1);
      word = code.extend(word, width_of(value.type));
    }
  }
  return value;
}

}  // namespace minigo::lower
