#include "frontend/types/constant.h"

#include <bit>
#include <cmath>
#include <limits>
#include <utility>

#include "frontend/types/constant_representation.h"
#include "frontend/types/type.h"

namespace minigo::types {
namespace {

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

const std::string& ConstantValue::string_value() const {
  static const std::string kEmpty;
  return kind_ == ConstantKind::String ? Large::payload<Rope>(*this).flatten() : kEmpty;
}

uint64_t ConstantValue::string_length() const {
  return kind_ == ConstantKind::String ? Large::payload<Rope>(*this).length : 0;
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

ConstantValue ConstantValue::real() const {
  if (kind_ == ConstantKind::Complex) return Large::payload<ComplexParts>(*this).real;
  return is_numeric() ? *this : ConstantValue();
}

ConstantValue ConstantValue::imaginary() const {
  if (kind_ == ConstantKind::Complex) return Large::payload<ComplexParts>(*this).imaginary;
  return is_numeric() ? of_int(0) : ConstantValue();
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
