#include "tools/debug/operators.h"

#include <algorithm>
#include <compare>

#include "tools/debug/error.h"

namespace minigo::tools::debug {
namespace {

using syntax::Operator;
using types::ConstantKind;
using types::ConstantValue;

Value of_bool(bool truth) { return Value::of_constant(ConstantValue::of_bool(truth)); }

Value of_real(const Type* type, double real) {
  const auto narrow = static_cast<float>(real);
  return type->kind == Kind::Float32 ? Value::copy_of(type, &narrow) : Value::copy_of(type, &real);
}

[[noreturn]] void refuse_operator(Operator operation, const Value& x) {
  fail("operator {} is not defined on {}", syntax::spelling(operation), x.type_name());
}

bool can_be_nil(const Type* type) {
  return type->kind == Kind::UnsafePointer ||
         (type->kind >= Kind::Chan && type->kind <= Kind::Slice);
}

// Gives a type to a constant or to nil.
Value typed(const Value& untyped, const Type* type) {
  const ConstantValue& constant = untyped.constant;
  if (untyped.is_nil() && can_be_nil(type))
    return Value::copy_of(type, std::string(type->size, 0).data());
  if (constant.kind() == ConstantKind::String && type->kind == Kind::String)
    return Value::of_string(type, constant.string_value());
  if (constant.kind() == ConstantKind::Bool && type->kind == Kind::Bool) {
    const bool truth = constant.bool_value();
    return Value::copy_of(type, &truth);
  }
  if (constant.is_numeric() && is_float(type)) return of_real(type, constant.to_double());
  if (constant.is_numeric() && is_integer(type)) {
    const std::optional<uint64_t> bits =
        is_signed(type) ? std::optional<uint64_t>(constant.to_int64()) : constant.to_uint64();
    if (bits && Value::copy_of(type, &*bits).bits() == *bits) return Value::copy_of(type, &*bits);
  }
  fail("cannot use {} as {}", untyped.is_nil() ? "nil" : constant.short_string(),
       type->string.view());
}

bool is_comparison(Operator operation) {
  return operation >= Operator::Equal && operation <= Operator::GreaterEqual;
}

Value on_constants(Operator operation, const Value& x, const Value& y) {
  using enum types::ConstantOperator;
  const ConstantValue &a = x.constant, &b = y.constant;
  if (x.is_nil() || (a.kind() != b.kind() && !(a.is_numeric() && b.is_numeric())))
    fail("mismatched types {} and {}", x.type_name(), y.type_name());
  if (is_comparison(operation)) {
    const int place = static_cast<int>(operation) - static_cast<int>(Operator::Equal);
    return of_bool(compare(a, static_cast<types::Comparison>(place), b));
  }
  const bool are_integers = a.kind() == ConstantKind::Int && b.kind() == ConstantKind::Int;
  const std::pair<Operator, types::ConstantOperator> meanings[] = {
      {Operator::Add, Add},
      {Operator::Subtract, Subtract},
      {Operator::Multiply, Multiply},
      {Operator::Divide, are_integers ? IntegerDivide : Divide},
      {Operator::Remainder, Remainder},
      {Operator::And, And},
      {Operator::Or, Or},
      {Operator::Xor, Xor},
      {Operator::AndNot, AndNot}};
  for (const auto& [spelt, meaning] : meanings) {
    if (spelt != operation) continue;
    ConstantValue result = binary_operation(a, meaning, b);
    if (!result.is_unknown()) return Value::of_constant(std::move(result));
    if (b.is_numeric() && b.sign() == 0) fail("division by zero");
  }
  refuse_operator(operation, x);
}

Value shifted(Operator operation, const Value& x, int64_t count) {
  constexpr int64_t kWordBits = 64;
  if (count < 0) fail("negative shift amount");
  const bool is_left = operation == Operator::ShiftLeft;
  if (x.constant.kind() == ConstantKind::Int) {
    if (count > types::kMaxConstantBits) fail("invalid shift count {}", count);
    return Value::of_constant(is_left ? shift_left(x.constant, count)
                                      : shift_right(x.constant, count));
  }
  if (x.type == nullptr || !is_integer(x.type)) refuse_operator(operation, x);
  uint64_t bits = count >= kWordBits ? 0 : is_left ? x.bits() << count : x.bits() >> count;
  if (!is_left && is_signed(x.type))
    bits = static_cast<uint64_t>(static_cast<int64_t>(x.bits()) >> std::min(count, kWordBits - 1));
  return Value::copy_of(x.type, &bits);
}

std::partial_ordering order_of(Operator operation, const Value& x, const Value& y) {
  if (is_signed(x.type)) return static_cast<int64_t>(x.bits()) <=> static_cast<int64_t>(y.bits());
  if (is_unsigned(x.type)) return x.bits() <=> y.bits();
  if (is_float(x.type)) return x.real() <=> y.real();
  if (!x.is(Kind::String)) refuse_operator(operation, x);
  return x.read<runtime::String>().view() <=> y.read<runtime::String>().view();
}

bool are_equal(const Value& x, const Value& y) {
  const runtime::Equality equality = x.type->comparable() ? values_equal(x.type, x.memory, y.memory)
                                                          : runtime::Equality{false, x.type};
  if (equality.uncomparable != nullptr)
    fail("{} cannot be compared", equality.uncomparable->string.view());
  return equality.equal;
}

bool holds(Operator comparison, const Value& x, const Value& y) {
  switch (comparison) {
    case Operator::Equal:
      return are_equal(x, y);
    case Operator::NotEqual:
      return !are_equal(x, y);
    case Operator::Less:
      return std::is_lt(order_of(comparison, x, y));
    case Operator::LessEqual:
      return std::is_lteq(order_of(comparison, x, y));
    case Operator::Greater:
      return std::is_gt(order_of(comparison, x, y));
    default:
      return std::is_gteq(order_of(comparison, x, y));
  }
}

uint64_t divided(Operator operation, const Value& x, const Value& y) {
  if (y.bits() == 0) fail("division by zero");
  // With more bits, the most negative number over -1 is no special case.
  const auto widen = [](const Value& value) {
    return is_signed(value.type) ? __int128_t{static_cast<int64_t>(value.bits())}
                                 : __int128_t{value.bits()};
  };
  return static_cast<uint64_t>(operation == Operator::Divide ? widen(x) / widen(y)
                                                             : widen(x) % widen(y));
}

uint64_t on_integers(Operator operation, const Value& x, const Value& y) {
  switch (operation) {
    case Operator::Add:
      return x.bits() + y.bits();
    case Operator::Subtract:
      return x.bits() - y.bits();
    case Operator::Multiply:
      return x.bits() * y.bits();
    case Operator::And:
      return x.bits() & y.bits();
    case Operator::Or:
      return x.bits() | y.bits();
    case Operator::Xor:
      return x.bits() ^ y.bits();
    case Operator::AndNot:
      return x.bits() & ~y.bits();
    default:
      return divided(operation, x, y);
  }
}

double on_reals(Operator operation, const Value& x, const Value& y) {
  switch (operation) {
    case Operator::Add:
      return x.real() + y.real();
    case Operator::Subtract:
      return x.real() - y.real();
    case Operator::Multiply:
      return x.real() * y.real();
    case Operator::Divide:
      return x.real() / y.real();
    default:
      refuse_operator(operation, x);
  }
}

// For nil against anything, and an interface against what it might hold.
std::optional<bool> equal_across_types(const Value& x, const Value& y) {
  if (x.type == nullptr || x.type == y.type) return std::nullopt;
  if (y.is_nil() && can_be_nil(x.type)) return x.holds_nil();
  if (!x.is(Kind::Interface)) return std::nullopt;
  if (y.is(Kind::Interface)) {
    if (x.holds_nil() || y.holds_nil()) return x.holds_nil() == y.holds_nil();
    return equal_across_types(x, y.target());
  }
  if (x.holds_nil()) return false;
  const Value held = x.target();
  if (y.type != nullptr) return held.type == y.type && are_equal(held, y);
  constexpr Kind kDefaults[] = {Kind::Invalid, Kind::Bool,    Kind::String,
                                Kind::Int,     Kind::Float64, Kind::Complex128};
  return held.is(kDefaults[static_cast<int>(y.constant.kind())]) &&
         held.type->package_path.length == 0 && are_equal(held, typed(y, held.type));
}

}  // namespace

Value apply_binary(Operator operation, Value x, Value y) {
  if (operation == Operator::ShiftLeft || operation == Operator::ShiftRight)
    return shifted(operation, x, integer_of(y));
  if (x.type == nullptr && y.type == nullptr) return on_constants(operation, x, y);
  if (operation == Operator::Equal || operation == Operator::NotEqual) {
    std::optional<bool> equal = equal_across_types(x, y);
    if (!equal) equal = equal_across_types(y, x);
    if (equal) return of_bool(*equal == (operation == Operator::Equal));
  }
  if (x.type == nullptr) x = typed(x, y.type);
  if (y.type == nullptr) y = typed(y, x.type);
  const bool are_channels = x.is(Kind::Chan) && y.is(Kind::Chan);
  if (x.type != y.type && !are_channels)
    fail("mismatched types {} and {}", x.type_name(), y.type_name());
  if (is_comparison(operation)) return of_bool(holds(operation, x, y));
  if (is_float(x.type)) return of_real(x.type, on_reals(operation, x, y));
  if (x.is(Kind::String) && operation == Operator::Add) {
    return Value::of_string(
        x.type,
        std::string(x.read<runtime::String>().view()).append(y.read<runtime::String>().view()));
  }
  if (!is_integer(x.type)) refuse_operator(operation, x);
  const uint64_t bits = on_integers(operation, x, y);
  return Value::copy_of(x.type, &bits);
}

Value apply_unary(Operator operation, const Value& x) {
  if (operation == Operator::Not) return of_bool(!truth_of(x));
  if (operation == Operator::Receive)
    fail("a receive would change the run: print the channel itself");
  const bool is_whole =
      x.type != nullptr ? is_integer(x.type) : x.constant.kind() == ConstantKind::Int;
  if (operation == Operator::Complement && is_whole) {
    if (x.is_constant()) return Value::of_constant(complement(x.constant, 0));
    const uint64_t bits = ~x.bits();
    return Value::copy_of(x.type, &bits);
  }
  const bool is_number =
      is_whole || (x.type != nullptr ? is_float(x.type) : x.constant.is_numeric());
  if (operation == Operator::Plus && is_number) return x;
  if (operation != Operator::Negate || !is_number) refuse_operator(operation, x);
  return apply_binary(Operator::Subtract, Value::of_constant(ConstantValue::of_int(0)), x);
}

Value assigned(const Value& value, const Type* type, const runtime::TypeTable& types) {
  if (value.type == type) return value;
  if (type->kind != Kind::Interface || value.is_nil()) {
    if (value.type != nullptr) fail("cannot use {} as {}", value.type_name(), type->string.view());
    return typed(value, type);
  }
  Value held = value;
  if (value.is_constant()) {
    const ConstantKind kind = value.constant.kind();
    held = typed(value, types.basic(kind == ConstantKind::Bool     ? Kind::Bool
                                    : kind == ConstantKind::String ? Kind::String
                                    : kind == ConstantKind::Int    ? Kind::Int
                                                                   : Kind::Float64));
  }
  runtime::Interface words = held.is(Kind::Interface) ? runtime::as_empty_interface(held.memory)
                                                      : borrow_as_interface(held.type, held.memory);
  words.type = first_word(words.type, first_word_offset(type));
  // The interface points into what it holds, so one owner keeps both.
  const auto both = std::make_shared<std::pair<Value, Value>>(Value::copy_of(type, &words), held);
  Value result = both->first;
  result.storage = {both, result.storage.get()};
  return result;
}

Value converted(const Value& value, const Type* type) {
  if (type->kind == Kind::String) {
    const bool is_bytes = value.is(Kind::Slice) && value.type->element->kind == Kind::Uint8;
    if (is_bytes || value.is(Kind::String))
      return Value::of_string(type, value.read<runtime::String>().view());
    if (value.type != nullptr ? is_integer(value.type)
                              : value.constant.kind() == ConstantKind::Int) {
      const ConstantValue text = code_point_to_string(ConstantValue::of_int(integer_of(value)));
      return Value::of_string(type, text.string_value());
    }
  }
  if (value.type == nullptr) return typed(value, type);
  if (value.is(type->kind)) return Value::copy_of(type, value.memory);
  if (is_integer(type) && (is_integer(value.type) || is_float(value.type))) {
    const uint64_t bits = is_integer(value.type) ? value.bits()
                          : value.real() < 0
                              ? static_cast<uint64_t>(static_cast<int64_t>(value.real()))
                              : static_cast<uint64_t>(value.real());
    return Value::copy_of(type, &bits);
  }
  if (is_float(type) && is_float(value.type)) return of_real(type, value.real());
  if (is_float(type) && is_integer(value.type)) {
    return of_real(type, is_signed(value.type)
                             ? static_cast<double>(static_cast<int64_t>(value.bits()))
                             : static_cast<double>(value.bits()));
  }
  fail("cannot convert {} to {}", value.type_name(), type->string.view());
}

bool truth_of(const Value& value) {
  if (value.constant.kind() == ConstantKind::Bool) return value.constant.bool_value();
  if (!value.is(Kind::Bool)) fail("a bool is needed, not {}", value.type_name());
  return value.read<uint8_t>() != 0;
}

int64_t integer_of(const Value& value) {
  if (value.type != nullptr && is_integer(value.type)) return static_cast<int64_t>(value.bits());
  const auto number = value.constant.is_numeric() ? value.constant.to_int64() : std::nullopt;
  if (!number) fail("an integer is needed, not {}", value.type_name());
  return *number;
}

}  // namespace minigo::tools::debug
