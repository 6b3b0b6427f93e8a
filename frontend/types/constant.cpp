#include "frontend/types/constant.h"

#include <fmt/core.h>

#include <algorithm>
#include <bit>
#include <charconv>
#include <cmath>
#include <limits>
#include <utility>
#include <vector>

#include "frontend/types/big_float.h"
#include "frontend/types/type.h"

namespace minigo::types {
namespace {

// Long concatenations are joined only when read, or a + b + c + ... would take quadratic memory.
struct Rope {
  uint64_t length;
  mutable std::string text;
  mutable std::shared_ptr<const Rope> left, right;  // Null once `text` is whole.

  const std::string& flatten() const {
    if (left == nullptr) return text;
    text.reserve(length);
    for (std::vector<const Rope*> pending{right.get(), left.get()}; !pending.empty();) {
      const Rope* piece = pending.back();
      pending.pop_back();
      if (piece->left == nullptr) {
        text += piece->text;
      } else {
        pending.insert(pending.end(), {piece->right.get(), piece->left.get()});
      }
    }
    left = right = nullptr;
    return text;
  }
};

struct ComplexParts {
  ConstantValue real, imaginary;  // Each an Int or a Float.
};

}  // namespace

// Converts between a ConstantValue and what its `large_` holds: an mpz_class for an Int, a
// BigFloat, ComplexParts or a Rope.
struct ConstantRepresentation {
  template <class T>
  static ConstantValue wrap(ConstantKind kind, T payload) {
    return {kind, 0, std::make_shared<const T>(std::move(payload))};
  }
  template <class T>
  static const T& payload(const ConstantValue& x) {
    return *static_cast<const T*>(x.large_.get());
  }

  static bool is_small(const ConstantValue& x) {
    return x.kind_ == ConstantKind::Int && x.large_ == nullptr;
  }
  static int64_t small(const ConstantValue& x) { return x.small_; }

  static ConstantValue of_integer(mpz_class x) {
    if (x.fits_slong_p()) return ConstantValue::of_int(x.get_si());
    return wrap(ConstantKind::Int, std::move(x));
  }
  static mpz_class integer(const ConstantValue& x) {
    return is_small(x) ? mpz_class(x.small_) : payload<mpz_class>(x);
  }

  static ConstantValue of_float(BigFloat x) {
    return x.overflowed() ? ConstantValue() : wrap(ConstantKind::Float, std::move(x));
  }
  static BigFloat real(const ConstantValue& x) {
    switch (x.kind_) {
      case ConstantKind::Int:
        return BigFloat(integer(x));
      case ConstantKind::Float:
        return payload<BigFloat>(x);
      case ConstantKind::Complex:
        return real(x.real());
      default:
        return {};
    }
  }

  static ConstantValue concatenate(const ConstantValue& x, const ConstantValue& y) {
    constexpr uint64_t kCopiedLength = 256;
    if (x.string_length() == 0) return y;
    if (y.string_length() == 0) return x;
    const uint64_t length = x.string_length() + y.string_length();
    if (length <= kCopiedLength)
      return ConstantValue::of_string(x.string_value() + y.string_value());
    if (length > kMaxConstantStringLength) return {};
    return wrap(ConstantKind::String,
                Rope{length, "", std::static_pointer_cast<const Rope>(x.large_),
                     std::static_pointer_cast<const Rope>(y.large_)});
  }
};

namespace {

using Large = ConstantRepresentation;

// Removes a prefix such as 0x from `digits`, and returns the base that it gives.
int take_base(std::string_view& digits) {
  if (digits.size() < 2 || digits[0] != '0') return 10;
  const char letter = static_cast<char>(digits[1] | ' ');
  const int base = letter == 'x' ? 16 : letter == 'o' ? 8 : letter == 'b' ? 2 : 10;
  if (base != 10) digits.remove_prefix(2);
  return base;
}

ConstantValue read_integer(std::string_view digits, int base) {
  int64_t small = 0;
  const auto [end, error] = std::from_chars(digits.begin(), digits.end(), small, base);
  if (error == std::errc() && end == digits.end()) return ConstantValue::of_int(small);
  mpz_class large;
  if (large.set_str(std::string(digits), base) != 0) return {};
  return Large::of_integer(std::move(large));
}

ConstantValue read_float(std::string_view text, int base) {
  const size_t mark = text.find_first_of(base == 16 ? "pP" : "eE");
  std::string digits(text.substr(0, mark));
  int64_t fraction_digits = 0;
  if (const size_t point = digits.find('.'); point != std::string::npos) {
    digits.erase(point, 1);
    fraction_digits = static_cast<int64_t>(digits.size() - point);
  }
  mpz_class mantissa;
  if (mantissa.set_str(digits, base) != 0) return {};
  if (mantissa == 0) return Large::of_float(BigFloat());

  int32_t exponent = 0;
  if (mark != std::string_view::npos) {
    std::string_view written = text.substr(mark + 1);
    if (written.starts_with('+')) written.remove_prefix(1);
    if (std::from_chars(written.begin(), written.end(), exponent).ec != std::errc()) return {};
  }
  if (base == 16) return Large::of_float(BigFloat(mantissa, exponent - 4 * fraction_digits));
  return Large::of_float(BigFloat(mantissa) * BigFloat::power_of_ten(exponent - fraction_digits));
}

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

bool fits_integer(const ConstantValue& x, const Basic& type) {
  if ((type.flags & kUntyped) != 0) return true;
  const int unused_bits = 64 - 8 * type.size;
  if ((type.flags & kUnsigned) != 0) {
    const std::optional<uint64_t> value = x.to_uint64();
    return value && *value <= std::numeric_limits<uint64_t>::max() >> unused_bits;
  }
  const std::optional<int64_t> value = x.to_int64();
  return value && *value >= std::numeric_limits<int64_t>::min() >> unused_bits &&
         *value <= std::numeric_limits<int64_t>::max() >> unused_bits;
}

// `size` is that of the floating-point type, and zero if it is untyped. Unknown on overflow.
ConstantValue round_to_size(const ConstantValue& x, int size) {
  if (size == 0 || x.is_unknown()) return x;
  return ConstantValue::of_double(size == sizeof(float) ? x.to_float() : x.to_double());
}

}  // namespace

ConstantValue ConstantValue::of_uint(uint64_t value) {
  if (std::in_range<int64_t>(value)) return of_int(static_cast<int64_t>(value));
  return Large::of_integer(value);
}

ConstantValue ConstantValue::of_double(double value) {
  return std::isfinite(value) ? Large::of_float(BigFloat(value)) : ConstantValue();
}

ConstantValue ConstantValue::of_string(std::string value) {
  return Large::wrap(ConstantKind::String, Rope{value.size(), std::move(value)});
}

ConstantValue ConstantValue::of_complex(const ConstantValue& real, const ConstantValue& imaginary) {
  if (!real.is_numeric() || !imaginary.is_numeric()) return {};
  return Large::wrap(ConstantKind::Complex, ComplexParts{real.real(), imaginary.real()});
}

ConstantValue ConstantValue::of_number_literal(std::string_view text) {
  std::string plain(text);
  std::erase(plain, '_');
  std::string_view digits = plain;
  const bool imaginary = digits.ends_with('i');
  if (imaginary) digits.remove_suffix(1);

  const int base = take_base(digits);
  const bool is_float = digits.find_first_of(base == 16 ? ".pP" : ".eE") != std::string_view::npos;
  if (imaginary) {
    return of_complex(of_int(0), is_float ? read_float(digits, base)
                                          : read_integer(digits, base).to_float_kind());
  }
  if (is_float) return read_float(digits, base);
  return read_integer(digits, base == 10 && digits.starts_with('0') ? 8 : base);
}

const std::string& ConstantValue::string_value() const {
  static const std::string kEmpty;
  return kind_ == ConstantKind::String ? Large::payload<Rope>(*this).flatten() : kEmpty;
}

uint64_t ConstantValue::string_length() const {
  return kind_ == ConstantKind::String ? Large::payload<Rope>(*this).length : 0;
}

int ConstantValue::sign() const {
  return is_numeric() ? std::clamp(order(*this, of_int(0)), -1, 1) : 0;
}

int ConstantValue::bit_length() const {
  if (kind_ != ConstantKind::Int) return 0;
  if (large_ != nullptr)
    return static_cast<int>(types::bit_length(Large::payload<mpz_class>(*this)));
  const auto bits = static_cast<uint64_t>(small_);
  return static_cast<int>(std::bit_width(small_ < 0 ? -bits : bits));
}

std::optional<int64_t> ConstantValue::to_int64() const {
  const ConstantValue integer = to_int_kind();
  return Large::is_small(integer) ? std::optional(integer.small_) : std::nullopt;
}

std::optional<uint64_t> ConstantValue::to_uint64() const {
  const ConstantValue integer = to_int_kind();
  if (integer.is_unknown() || integer.sign() < 0 || integer.bit_length() > 64) return std::nullopt;
  return Large::is_small(integer) ? integer.small_ : Large::payload<mpz_class>(integer).get_ui();
}

double ConstantValue::to_double() const {
  if (Large::is_small(*this)) return static_cast<double>(small_);
  using Limits = std::numeric_limits<double>;
  return Large::real(*this).to_double(Limits::digits, Limits::min_exponent - Limits::digits);
}

float ConstantValue::to_float() const {
  using Limits = std::numeric_limits<float>;
  const double nearest =
      Large::real(*this).to_double(Limits::digits, Limits::min_exponent - Limits::digits);
  if (std::abs(nearest) > Limits::max()) return nearest < 0 ? -HUGE_VALF : HUGE_VALF;
  return static_cast<float>(nearest);
}

ConstantValue ConstantValue::to_int_kind() const {
  if (kind_ == ConstantKind::Int) return *this;
  if (!is_numeric() || imaginary().sign() != 0) return {};
  if (kind_ == ConstantKind::Complex) return real().to_int_kind();
  std::optional<mpz_class> integer = Large::payload<BigFloat>(*this).to_integer();
  return integer ? Large::of_integer(std::move(*integer)) : ConstantValue();
}

ConstantValue ConstantValue::to_float_kind() const {
  if (kind_ == ConstantKind::Float) return *this;
  if (!is_numeric() || imaginary().sign() != 0) return {};
  return Large::of_float(Large::real(*this));
}

ConstantValue ConstantValue::to_complex_kind() const { return of_complex(real(), imaginary()); }

ConstantValue ConstantValue::real() const {
  if (kind_ == ConstantKind::Complex) return Large::payload<ComplexParts>(*this).real;
  return is_numeric() ? *this : ConstantValue();
}

ConstantValue ConstantValue::imaginary() const {
  if (kind_ == ConstantKind::Complex) return Large::payload<ComplexParts>(*this).imaginary;
  return is_numeric() ? of_int(0) : ConstantValue();
}

std::string ConstantValue::short_string() const {
  switch (kind_) {
    case ConstantKind::String:
      return quote_briefly(string_value());
    case ConstantKind::Float:
      return Large::payload<BigFloat>(*this).short_string();
    case ConstantKind::Complex:
      return fmt::format("({} + {}i)", real().short_string(), imaginary().short_string());
    default:
      return exact_string();
  }
}

std::string ConstantValue::exact_string() const {
  switch (kind_) {
    case ConstantKind::Bool:
      return bool_value() ? "true" : "false";
    case ConstantKind::String:
      return quote(string_value());
    case ConstantKind::Int:
      return large_ == nullptr ? std::to_string(small_)
                               : Large::payload<mpz_class>(*this).get_str();
    case ConstantKind::Float:
      return Large::payload<BigFloat>(*this).exact_string();
    case ConstantKind::Complex:
      return fmt::format("({} + {}i)", real().exact_string(), imaginary().exact_string());
    default:
      return "unknown";
  }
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

std::optional<ConstantValue> represent(const ConstantValue& x, BasicKind kind) {
  if (x.is_unknown()) return x;
  const Basic& type = *basic_type(kind);
  ConstantValue result;
  if ((type.flags & kInteger) != 0) {
    result = x.to_int_kind();
    if (!fits_integer(result, type)) return std::nullopt;
  } else if ((type.flags & kFloat) != 0) {
    result = round_to_size(x.to_float_kind(), type.size);
  } else if ((type.flags & kComplex) != 0) {
    result = ConstantValue::of_complex(round_to_size(x.real(), type.size / 2),
                                       round_to_size(x.imaginary(), type.size / 2));
  } else if (((type.flags & kString) != 0 && x.kind() == ConstantKind::String) ||
             ((type.flags & kBoolean) != 0 && x.kind() == ConstantKind::Bool)) {
    result = x;
  }
  if (result.is_unknown()) return std::nullopt;
  return result;
}

}  // namespace minigo::types
