// Exact operations on constants.
#include <algorithm>

#include "frontend/types/constant_representation.h"

namespace minigo::types {
namespace {

// Empty if the result may not fit, or is no integer.
std::optional<int64_t> small_operation(int64_t x, ConstantOperator op, int64_t y) {
  int64_t result = 0;
  switch (op) {
    case ConstantOperator::Add:
      if (__builtin_add_overflow(x, y, &result)) break;
      return result;
    case ConstantOperator::Subtract:
      if (__builtin_sub_overflow(x, y, &result)) break;
      return result;
    case ConstantOperator::Multiply:
      if (__builtin_mul_overflow(x, y, &result)) break;
      return result;
    case ConstantOperator::IntegerDivide:
      if (y <= 0) break;
      return x / y;
    case ConstantOperator::Remainder:
      if (y <= 0) break;
      return x % y;
    case ConstantOperator::And:
      return x & y;
    case ConstantOperator::Or:
      return x | y;
    case ConstantOperator::Xor:
      return x ^ y;
    case ConstantOperator::AndNot:
      return x & ~y;
    default:
      break;
  }
  return std::nullopt;
}

ConstantValue float_operation(const BigFloat& x, ConstantOperator op, const BigFloat& y) {
  switch (op) {
    case ConstantOperator::Add:
      return Large::of_float(x + y);
    case ConstantOperator::Subtract:
      return Large::of_float(x - y);
    case ConstantOperator::Multiply:
      return Large::of_float(x * y);
    case ConstantOperator::Divide:
      return y.sign() == 0 ? ConstantValue() : Large::of_float(x / y);
    default:
      return {};
  }
}

ConstantValue integer_operation(const mpz_class& x, ConstantOperator op, const mpz_class& y) {
  switch (op) {
    case ConstantOperator::Add:
      return Large::of_integer(x + y);
    case ConstantOperator::Subtract:
      return Large::of_integer(x - y);
    case ConstantOperator::Multiply:
      return Large::of_integer(x * y);
    case ConstantOperator::Divide:
      return float_operation(BigFloat(x), op, BigFloat(y));
    case ConstantOperator::IntegerDivide:
      return y == 0 ? ConstantValue() : Large::of_integer(x / y);
    case ConstantOperator::Remainder:
      return y == 0 ? ConstantValue() : Large::of_integer(x % y);
    case ConstantOperator::And:
      return Large::of_integer(x & y);
    case ConstantOperator::Or:
      return Large::of_integer(x | y);
    case ConstantOperator::Xor:
      return Large::of_integer(x ^ y);
    case ConstantOperator::AndNot:
      return Large::of_integer(x & ~y);
    default:
      return {};
  }
}

ConstantValue complex_operation(const ConstantValue& x, ConstantOperator op,
                                const ConstantValue& y) {
  const BigFloat a = Large::real(x);
  const BigFloat b = Large::real(x.imaginary());
  const BigFloat c = Large::real(y);
  const BigFloat d = Large::real(y.imaginary());
  switch (op) {
    case ConstantOperator::Add:
    case ConstantOperator::Subtract:
      return ConstantValue::of_complex(float_operation(a, op, c), float_operation(b, op, d));
    case ConstantOperator::Multiply:
      return ConstantValue::of_complex(Large::of_float(a * c - b * d),
                                       Large::of_float(a * d + b * c));
    case ConstantOperator::Divide: {
      const BigFloat norm = c * c + d * d;
      return ConstantValue::of_complex(float_operation(a * c + b * d, op, norm),
                                       float_operation(b * c - a * d, op, norm));
    }
    default:
      return {};
  }
}

// Negative, zero or positive. Values that have no order give zero only if they are equal.
int order(const ConstantValue& x, const ConstantValue& y) {
  if (Large::is_small(x) && Large::is_small(y)) {
    return (Large::small(x) > Large::small(y)) - (Large::small(x) < Large::small(y));
  }
  switch (std::max(x.kind(), y.kind())) {
    case ConstantKind::String:
      return x.string_value().compare(y.string_value());
    case ConstantKind::Int:
      return cmp(Large::integer(x), Large::integer(y));
    case ConstantKind::Float:
      return (Large::real(x) - Large::real(y)).sign();
    case ConstantKind::Complex:
      return order(x.real(), y.real()) != 0 || order(x.imaginary(), y.imaginary()) != 0 ? 1 : 0;
    default:
      return x.bool_value() != y.bool_value() ? 1 : 0;
  }
}

bool can_mix(const ConstantValue& x, const ConstantValue& y) {
  return x.is_numeric() ? y.is_numeric() : !x.is_unknown() && x.kind() == y.kind();
}

}  // namespace

int ConstantValue::sign() const {
  return is_numeric() ? std::clamp(order(*this, of_int(0)), -1, 1) : 0;
}

ConstantValue negate(const ConstantValue& x) {
  return binary_operation(ConstantValue::of_int(0), ConstantOperator::Subtract, x);
}

ConstantValue logical_not(const ConstantValue& x) {
  return x.kind() == ConstantKind::Bool ? ConstantValue::of_bool(!x.bool_value()) : ConstantValue();
}

ConstantValue complement(const ConstantValue& x, int unsigned_bits) {
  const ConstantValue ones = unsigned_bits == 0
                                 ? ConstantValue::of_int(-1)
                                 : ConstantValue::of_uint(~uint64_t{0} >> (64 - unsigned_bits));
  return binary_operation(ones, ConstantOperator::AndNot, x);
}

ConstantValue binary_operation(const ConstantValue& x, ConstantOperator op,
                               const ConstantValue& y) {
  if (Large::is_small(x) && Large::is_small(y)) {
    const std::optional<int64_t> result = small_operation(Large::small(x), op, Large::small(y));
    if (result) return ConstantValue::of_int(*result);
  }
  if (!can_mix(x, y)) return {};
  switch (std::max(x.kind(), y.kind())) {
    case ConstantKind::Bool:
      if (op == ConstantOperator::LogicalAnd) return x.bool_value() ? y : x;
      if (op == ConstantOperator::LogicalOr) return x.bool_value() ? x : y;
      return {};
    case ConstantKind::String:
      return op == ConstantOperator::Add ? Large::concatenate(x, y) : ConstantValue();
    case ConstantKind::Int:
      return integer_operation(Large::integer(x), op, Large::integer(y));
    case ConstantKind::Float:
      return float_operation(Large::real(x), op, Large::real(y));
    default:
      return complex_operation(x, op, y);
  }
}

ConstantValue shift_left(const ConstantValue& x, uint64_t count) {
  const ConstantValue integer = x.to_int_kind();
  if (integer.sign() == 0) return integer;
  if (count > kMaxConstantShift) return {};
  if (integer.bit_length() + count < 64)
    return ConstantValue::of_int(Large::small(integer) << count);
  return Large::of_integer(Large::integer(integer) << count);
}

ConstantValue shift_right(const ConstantValue& x, uint64_t count) {
  const ConstantValue integer = x.to_int_kind();
  if (integer.is_unknown()) return integer;
  if (!Large::is_small(integer)) return Large::of_integer(Large::integer(integer) >> count);
  return ConstantValue::of_int(Large::small(integer) >> std::min<uint64_t>(count, 63));
}

bool compare(const ConstantValue& x, Comparison op, const ConstantValue& y) {
  if (!can_mix(x, y)) return false;
  const int sign = order(x, y);
  switch (op) {
    case Comparison::Equal:
      return sign == 0;
    case Comparison::NotEqual:
      return sign != 0;
    case Comparison::Less:
      return sign < 0;
    case Comparison::LessEqual:
      return sign <= 0;
    case Comparison::Greater:
      return sign > 0;
    case Comparison::GreaterEqual:
      return sign >= 0;
  }
  return false;
}

}  // namespace minigo::types
