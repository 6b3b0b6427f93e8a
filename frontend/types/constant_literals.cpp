// The value of a number as the source spells it.
#include <charconv>

#include "frontend/types/constant_representation.h"

namespace minigo::types {
namespace {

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

}  // namespace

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

}  // namespace minigo::types
