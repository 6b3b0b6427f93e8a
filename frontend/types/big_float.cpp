#include "frontend/types/big_float.h"

#include <fmt/core.h>

#include <algorithm>
#include <array>
#include <charconv>
#include <cmath>
#include <cstdlib>
#include <limits>
#include <utility>

namespace minigo::types {
namespace {

constexpr int64_t kMaxExactBits = 4096;
constexpr int64_t kMantissaBits = 512;
constexpr int64_t kMaxMagnitude = std::numeric_limits<int32_t>::max();

mpq_class scaled(const mpq_class& x, int64_t exponent) {
  if (exponent >= 0) return x << exponent;
  return x >> -exponent;
}

}  // namespace

BigFloat::BigFloat(mpq_class fraction, int64_t exponent, bool rounded)
    : fraction_(std::move(fraction)), exponent_(exponent) {
  if (sign() == 0 || magnitude() < -kMaxMagnitude) {
    *this = BigFloat();
    return;
  }
  if (!rounded && std::abs(exponent_) < 2 * kMaxExactBits) {
    fraction_ = scaled(fraction_, std::exchange(exponent_, 0));
    if (std::max(bit_length(fraction_.get_num()), bit_length(fraction_.get_den())) <
        kMaxExactBits) {
      return;
    }
  }
  const int64_t lowest_bit = magnitude() - kMantissaBits;
  fraction_ = round_to_bit(lowest_bit);
  exponent_ = lowest_bit;
  rounded_ = true;
}

BigFloat BigFloat::power_of_ten(int64_t exponent) {
  if (std::abs(exponent) <= 4 * kMaxExactBits) {
    mpz_class power;
    mpz_ui_pow_ui(power.get_mpz_t(), 10, std::abs(exponent));
    BigFloat exact;  // Kept whole, so that the product that it goes into is rounded only once.
    exact.fraction_ = exponent >= 0 ? mpq_class(power) : mpq_class(1, power);
    return exact;
  }
  mpf_class power(10, 2 * kMantissaBits);
  mpf_pow_ui(power.get_mpf_t(), power.get_mpf_t(), std::abs(exponent));
  long bits = 0;
  mpf_get_d_2exp(&bits, power.get_mpf_t());
  power >>= bits;
  BigFloat close;
  close.fraction_ = exponent >= 0 ? mpq_class(power) : 1 / mpq_class(power);
  close.exponent_ = exponent >= 0 ? bits : -bits;
  close.rounded_ = true;
  return close;
}

int64_t BigFloat::magnitude() const {
  const int64_t estimate = bit_length(fraction_.get_num()) - bit_length(fraction_.get_den());
  return exponent_ + estimate + (scaled(abs(fraction_), -estimate) >= 1 ? 1 : 0);
}

bool BigFloat::overflowed() const { return rounded_ && magnitude() > kMaxMagnitude; }

mpz_class BigFloat::round_to_bit(int64_t bit) const {
  if (magnitude() < bit) return 0;
  const mpq_class units = scaled(fraction_, exponent_ - bit);
  mpz_class quotient;
  mpz_class remainder;
  mpz_fdiv_qr(quotient.get_mpz_t(), remainder.get_mpz_t(), units.get_num_mpz_t(),
              units.get_den_mpz_t());
  const int against_half = cmp(remainder * 2, units.get_den());
  if (against_half > 0 || (against_half == 0 && mpz_odd_p(quotient.get_mpz_t()))) ++quotient;
  return quotient;
}

BigFloat BigFloat::operator+(const BigFloat& other) const {
  if (sign() == 0) return other;
  if (other.sign() == 0) return *this;
  const bool rounded = rounded_ || other.rounded_;
  // Aligning far-apart exponents could take gigabytes, for bits that rounding would drop.
  if (rounded && std::abs(magnitude() - other.magnitude()) > 2 * kMantissaBits) {
    return magnitude() > other.magnitude() ? *this : other;
  }
  return BigFloat(fraction_ + scaled(other.fraction_, other.exponent_ - exponent_), exponent_,
                  rounded);
}

BigFloat BigFloat::operator*(const BigFloat& other) const {
  return BigFloat(fraction_ * other.fraction_, exponent_ + other.exponent_,
                  rounded_ || other.rounded_);
}

BigFloat BigFloat::operator/(const BigFloat& other) const {
  return BigFloat(fraction_ / other.fraction_, exponent_ - other.exponent_,
                  rounded_ || other.rounded_);
}

std::optional<mpz_class> BigFloat::to_integer() const {
  if (!rounded_) {
    if (fraction_.get_den() != 1) return std::nullopt;
    return fraction_.get_num();
  }
  if (magnitude() <= -1 || magnitude() >= kMaxExactBits) return std::nullopt;
  // The last few bits may be rounding error: 1e5000 / 1e4999 is the integer 10.
  constexpr int64_t kUncertainBits = 4;
  mpz_class nearest = round_to_bit(0);
  const BigFloat error = *this - BigFloat(nearest);
  if (error.sign() != 0 && error.magnitude() > exponent_ + kUncertainBits) return std::nullopt;
  return nearest;
}

double BigFloat::to_double(int precision, int lowest_bit) const {
  if (sign() == 0) return 0;
  const int64_t top = magnitude();
  if (top > std::numeric_limits<double>::max_exponent) return sign() * HUGE_VAL;
  const int64_t bit = std::max<int64_t>(top - precision, lowest_bit);
  return std::ldexp(round_to_bit(bit).get_d(), static_cast<int>(bit));
}

std::string BigFloat::short_string() const {
  const double nearest = to_double(std::numeric_limits<double>::digits, -1074);
  if (std::isfinite(nearest) && (nearest == 0) == (sign() == 0)) {
    std::string text = fmt::format("{:.6g}", nearest);
    // Six digits must not make a fraction look like an integer.
    if (text.find('.') != std::string::npos || to_integer()) return text;
    std::array<char, 32> shortest{};
    return {
        shortest.data(),
        std::to_chars(shortest.begin(), shortest.end(), nearest, std::chars_format::general).ptr};
  }
  mpf_class value(fraction_, kMantissaBits);
  if (exponent_ >= 0) {
    value <<= exponent_;
  } else {
    value >>= -exponent_;
  }
  mp_exp_t point = 0;
  std::string digits = mpf_class(abs(value)).get_str(point, 10, 6);
  if (digits.size() > 1) digits.insert(digits.begin() + 1, '.');
  return fmt::format("{}{}e{:+}", sign() < 0 ? "-" : "", digits, point - 1);
}

std::string BigFloat::exact_string() const {
  if (!rounded_) return fraction_.get_str();
  std::string digits = mpz_class(abs(round_to_bit(magnitude() - kMantissaBits))).get_str(16);
  digits.erase(digits.find_last_not_of('0') + 1);
  return fmt::format("{}0x.{}p{:+}", sign() < 0 ? "-" : "", digits, magnitude());
}

}  // namespace minigo::types
