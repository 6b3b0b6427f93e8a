// The arithmetic operators.
//
// Integer instructions work on 64 bits, and a narrow result is then extended again. The low bits of
// a sum or a product depend only on the low bits of its operands, so a chain of such operations is
// evaluated loosely and extended once, at its end.
#include <algorithm>
#include <bit>

#include "frontend/codegen/generator.h"

namespace minigo::codegen {
namespace {

using enum Opcode;

bool commutes(Operator operation) {
  return operation == Operator::Add || operation == Operator::Multiply ||
         operation == Operator::And || operation == Operator::Or || operation == Operator::Xor;
}

bool divides(Operator operation) {
  return operation == Operator::Divide || operation == Operator::Remainder;
}

bool wraps(Operator operation) {
  return operation == Operator::Add || operation == Operator::Subtract ||
         operation == Operator::Multiply;
}

// A narrow unsigned integer is a small positive one to the signed instructions.
bool needs_unsigned_instruction(const Type* type) { return is_unsigned(type) && !is_narrow(type); }

Opcode register_form(Operator operation, const Type* type) {
  switch (operation) {
    case Operator::Add:
      return Add;
    case Operator::Subtract:
      return Subtract;
    case Operator::Multiply:
      return Multiply;
    case Operator::Divide:
      return needs_unsigned_instruction(type) ? DivideUnsigned : Divide;
    case Operator::Remainder:
      return needs_unsigned_instruction(type) ? RemainderUnsigned : Remainder;
    case Operator::And:
      return And;
    case Operator::AndNot:
      return AndNot;
    case Operator::Or:
      return Or;
    default:
      return Xor;
  }
}

struct Immediate {
  Opcode opcode;
  int64_t value;
};

std::optional<Immediate> immediate_division(bool remainder, int64_t divisor, const Type* type) {
  if (divisor <= 0) return std::nullopt;
  if (std::has_single_bit(static_cast<uint64_t>(divisor))) {
    const int bits = std::countr_zero(static_cast<uint64_t>(divisor));
    if (is_signed(type)) return Immediate{remainder ? RemainderPowerOfTwo : DividePowerOfTwo, bits};
    return remainder ? Immediate{AndImmediate, divisor - 1}
                     : Immediate{ShiftRightUnsignedImmediate, bits};
  }
  if (needs_unsigned_instruction(type)) return std::nullopt;
  return Immediate{remainder ? RemainderImmediate : DivideImmediate, divisor};
}

std::optional<Immediate> immediate_form(Operator operation, int64_t value, const Type* type) {
  switch (operation) {
    case Operator::Add:
      return Immediate{AddImmediate, value};
    case Operator::Subtract:
      return Immediate{AddImmediate, static_cast<int64_t>(0 - static_cast<uint64_t>(value))};
    case Operator::Multiply:
      return Immediate{MultiplyImmediate, value};
    case Operator::And:
      return Immediate{AndImmediate, value};
    case Operator::AndNot:
      return Immediate{AndImmediate, ~value};
    case Operator::Or:
      return Immediate{OrImmediate, value};
    case Operator::Xor:
      return Immediate{XorImmediate, value};
    default:
      return immediate_division(operation == Operator::Remainder, value, type);
  }
}

Opcode float_form(Operator operation, bool single) {
  if (operation == Operator::Add) return single ? AddFloat32 : AddFloat;
  if (operation == Operator::Subtract) return single ? SubtractFloat32 : SubtractFloat;
  if (operation == Operator::Multiply) return single ? MultiplyFloat32 : MultiplyFloat;
  return single ? DivideFloat32 : DivideFloat;
}

}  // namespace

Register Generator::arithmetic(Operator operation, const Operand& left, const Operand& right,
                               ExpressionId source, Target target) {
  if (operation == Operator::ShiftLeft || operation == Operator::ShiftRight) {
    return shift(operation, left, right, source, target);
  }
  if (left.type->kind == Kind::String) return concatenate(left, right, target);
  if (is_complex(left.type)) return complex_arithmetic(operation, left, right, target);
  if (is_float(left.type)) return float_arithmetic(operation, left, right, target);
  if (commutes(operation) && integer_constant(left)) {
    return integer_arithmetic(operation, right, left, source, target);
  }
  return integer_arithmetic(operation, left, right, source, target);
}

Register Generator::integer_arithmetic(Operator operation, const Operand& left,
                                       const Operand& right, ExpressionId source, Target target) {
  const Register mark = code_.top();
  const Type* type = left.type;
  const bool loose = is_narrow(type) && !divides(operation) && (wraps(operation) || target.loose);
  // The least integer divided by -1 overflows.
  bool overflows = wraps(operation) || (operation == Operator::Divide && is_signed(type));

  std::optional<Immediate> immediate;
  if (const std::optional<int64_t> value = integer_constant(right)) {
    immediate = immediate_form(operation, *value, type);
    if (immediate && loose) immediate->value = static_cast<int32_t>(immediate->value);
  }
  Register result = 0;
  if (immediate && fits_immediate(immediate->value)) {
    const Register x = evaluate(left, {target.reg, target.fresh, loose});
    result = destination(mark, target, type);
    code_.emit(immediate->opcode, result, x, static_cast<int32_t>(immediate->value));
    overflows = wraps(operation);
  } else {
    const Register x = evaluate(left, {.loose = loose}), y = evaluate(right, {.loose = loose});
    at(source);
    result = destination(mark, target, type);
    code_.emit(register_form(operation, type), result, x, y);
  }
  return overflows ? extend(result, type, mark, target) : result;
}

Register Generator::shift(Operator operation, const Operand& left, const Operand& count,
                          ExpressionId source, Target target) {
  const Register mark = code_.top();
  const Type* type = left.type;
  const bool leftwards = operation == Operator::ShiftLeft;
  const Register value = evaluate(left, {.loose = leftwards});
  std::optional<int64_t> bits = integer_constant(count);
  if (const types::ConstantValue* exact = constant_of(count)) {
    bits = static_cast<int64_t>(std::min<uint64_t>(exact->to_uint64().value_or(64), 64));
  }
  Register result = 0;
  if (bits && *bits >= 0 && *bits < 64) {
    result = destination(mark, target, type);
    code_.emit(leftwards         ? ShiftLeftImmediate
               : is_signed(type) ? ShiftRightImmediate
                                 : ShiftRightUnsignedImmediate,
               result, value, static_cast<int32_t>(*bits));
  } else {
    const Register distance = bits ? integer(*bits) : evaluate(count);
    at(source);
    if (is_signed(count.type)) code_.emit(CheckShiftCount, distance);
    result = destination(mark, target, type);
    code_.emit(leftwards         ? ShiftLeft
               : is_signed(type) ? ShiftRight
                                 : ShiftRightUnsigned,
               result, value, distance);
  }
  return leftwards ? extend(result, type, mark, target) : result;
}

Register Generator::float_arithmetic(Operator operation, const Operand& left, const Operand& right,
                                     Target target) {
  const Register mark = code_.top();
  const Type* type = left.type;
  // In a loop a constant is in a register already.
  if (type->kind == Kind::Float64 && commutes(operation) && !code_.in_loop()) {
    const bool on_left = constant_of(left) != nullptr;
    if (const types::ConstantValue* value = constant_of(on_left ? left : right)) {
      const Register x = evaluate(on_left ? right : left);
      const Register result = destination(mark, target, type);
      code_.emit(operation == Operator::Add ? AddFloatImmediate : MultiplyFloatImmediate, result,
                 x);
      code_.extra(value->to_double());
      return result;
    }
  }
  const Register x = evaluate(left), y = evaluate(right);
  const Register result = destination(mark, target, type);
  code_.emit(float_form(operation, type->kind == Kind::Float32), result, x, y);
  return result;
}

// A complex64 is computed in double precision and rounded afterwards, as Go does.
Register Generator::complex_arithmetic(Operator operation, const Operand& left,
                                       const Operand& right, Target target) {
  const Type* wide_type = basic(Kind::Complex128);
  const Register x = convert(left, wide_type, {}), y = convert(right, wide_type, {});
  Register result = 0;
  if (operation == Operator::Divide) {
    const Operand arguments[] = {Operand::in(x, wide_type), Operand::in(y, wide_type)};
    result = call_runtime("complexDivide", arguments);
  } else if (operation == Operator::Multiply) {
    result = code_.allocate(wide_type);
    const Register term = code_.allocate(kWord);
    code_.emit(MultiplyFloat, result, x, y);
    code_.emit(MultiplyFloat, term, x + kWord, y + kWord);
    code_.emit(SubtractFloat, result, result, term);
    code_.emit(MultiplyFloat, result + kWord, x, y + kWord);
    code_.emit(MultiplyFloat, term, x + kWord, y);
    code_.emit(AddFloat, result + kWord, result + kWord, term);
  } else {
    result = code_.allocate(wide_type);
    code_.emit(float_form(operation, false), result, x, y);
    code_.emit(float_form(operation, false), result + kWord, x + kWord, y + kWord);
  }
  return convert(Operand::in(result, wide_type), left.type, target);
}

// A whole chain of + makes one new string.
Register Generator::concatenate(const Operand& left, const Operand& right, Target target) {
  const Register mark = code_.top();
  Operands pieces, unsplit{right, left};
  while (!unsplit.empty()) {
    Operand piece = std::move(unsplit.back());
    unsplit.pop_back();
    if (const auto* sum = pending<syntax::Binary>(piece)) {
      unsplit.push_back(operand(sum->right));
      unsplit.push_back(operand(sum->left));
    } else {
      pieces.push_back(std::move(piece));
    }
  }
  if (pieces.size() == 2) {
    const Register x = evaluate(pieces[0]), y = evaluate(pieces[1]);
    const Register result = destination(mark, target, left.type);
    code_.emit(Concatenate, result, x, y);
    return result;
  }
  for (const Operand& piece : pieces) push(piece, left.type);
  const Register result = destination(mark, target, left.type);
  code_.emit(ConcatenateMany, result, mark, static_cast<int32_t>(pieces.size()));
  return result;
}

Register Generator::negate(const Operand& operand, Target target) {
  const Register mark = code_.top();
  const Type* type = operand.type;
  const Register value = evaluate(operand, kLoose);
  if (is_complex(type)) {
    const Register result = code_.allocate(type);
    const auto half = static_cast<int32_t>(type->size / 2);
    const Opcode opcode = half == kWord ? NegateFloat : NegateFloat32;
    code_.emit(opcode, result, value);
    code_.emit(opcode, result + half, value + half);
    return result;
  }
  const Register result = destination(mark, target, type);
  code_.emit(is_integer(type)              ? Negate
             : type->kind == Kind::Float64 ? NegateFloat
                                           : NegateFloat32,
             result, value);
  return extend(result, type, mark, target);
}

Register Generator::complement(const Operand& operand, Target target) {
  const Type* type = operand.type;
  const int64_t ones =
      is_unsigned(type) && is_narrow(type) ? (int64_t{1} << 8 * type->size) - 1 : -1;
  return integer_arithmetic(Operator::Xor, operand, Operand::constant(ones, type), {}, target);
}

}  // namespace minigo::codegen
