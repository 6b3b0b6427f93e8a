// The real numbers of constant expressions. Only constant.cpp includes this header.
#pragma once

#include <gmpxx.h>

#include <cstdint>
#include <optional>
#include <string>

namespace minigo::types {

// fraction × 2^exponent. The exponent is zero until the fraction grows too long to keep exactly.
// From then on the number is `rounded`, and its fraction is an integer of at most 512 bits.
class BigFloat {
 public:
  BigFloat() = default;
  explicit BigFloat(mpq_class fraction, int64_t exponent = 0, bool rounded = false);
  static BigFloat power_of_ten(int64_t exponent);

  int sign() const { return sgn(fraction_); }
  bool overflowed() const;

  BigFloat operator-() const { return BigFloat(-fraction_, exponent_, rounded_); }
  BigFloat operator+(const BigFloat& other) const;
  BigFloat operator-(const BigFloat& other) const { return *this + -other; }
  BigFloat operator*(const BigFloat& other) const;
  BigFloat operator/(const BigFloat& other) const;  // `other` is not zero.

  std::optional<mpz_class> to_integer() const;
  // The nearest number with `precision` bits, none of them worth less than 2^lowest_bit.
  double to_double(int precision, int lowest_bit) const;

  std::string short_string() const;
  std::string exact_string() const;

 private:
  // The e for which 2^(e-1) <= |x| < 2^e. The number is not zero.
  int64_t magnitude() const;
  // The nearest multiple of 2^bit, in units of that. A tie goes to the even one.
  mpz_class round_to_bit(int64_t bit) const;

  mpq_class fraction_;
  int64_t exponent_ = 0;
  bool rounded_ = false;
};

inline int64_t bit_length(const mpz_class& x) {
  return sgn(x) == 0 ? 0 : static_cast<int64_t>(mpz_sizeinbase(x.get_mpz_t(), 2));
}

}  // namespace minigo::types
