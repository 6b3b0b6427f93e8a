#include "stdlib/native/number_parsing.h"

#include <strings.h>

#include <charconv>
#include <cmath>
#include <cstdlib>
#include <limits>
#include <string>

namespace minigo::stdlib {
namespace {

bool starts_with_word(std::string_view text, std::string_view word) {
  return text.size() >= word.size() && strncasecmp(text.data(), word.data(), word.size()) == 0;
}

// The base that a prefix such as 0x gives, or zero. Something must follow the prefix.
unsigned prefixed_base(std::string_view text) {
  if (text.size() < 3 || text[0] != '0') return 0;
  const int letter = text[1] | 0x20;
  return letter == 'x' ? 16 : letter == 'o' ? 8 : letter == 'b' ? 2 : 0;
}

// In an unsigned literal, an underscore comes after a digit or the prefix, and before a digit.
bool underscores_separate_digits(std::string_view literal) {
  const unsigned prefixed = prefixed_base(literal);
  const auto is_digit = [&](size_t i) {
    return i < literal.size() && digit_value(literal[i]) < (prefixed == 16 ? 16 : 10);
  };
  for (size_t i = literal.find('_'); i != std::string_view::npos; i = literal.find('_', i + 1)) {
    if (!is_digit(i + 1) || !(is_digit(i - 1) || (i == 2 && prefixed != 0))) return false;
  }
  return true;
}

// The length of the unsigned floating-point literal that `text` begins with, or zero.
size_t float_literal_length(std::string_view text, bool hexadecimal) {
  size_t end = hexadecimal ? 2 : 0;
  const auto at = [&](size_t i) { return i < text.size() ? text[i] : '\0'; };
  const auto skip_digits = [&](unsigned base) {
    size_t digits = 0;
    for (; digit_value(at(end)) < static_cast<int>(base) || at(end) == '_'; ++end)
      digits += at(end) != '_' ? 1 : 0;
    return digits;
  };
  const unsigned base = hexadecimal ? 16 : 10;
  size_t digits = skip_digits(base);
  if (at(end) == '.') {
    ++end;
    digits += skip_digits(base);
  }
  if (digits == 0) return 0;
  if ((at(end) | 0x20) != (hexadecimal ? 'p' : 'e')) return hexadecimal ? 0 : end;
  end += at(end + 1) == '+' || at(end + 1) == '-' ? 2 : 1;
  return skip_digits(10) == 0 ? 0 : end;
}

// std::from_chars is fast, but gives no value out of range and knows no prefix or underscore.
template <typename Float>
double literal_value(std::string_view literal, Float (*general)(const char*, char**)) {
  Float value = 0;
  const auto [end, error] = std::from_chars(literal.begin(), literal.end(), value);
  if (error == std::errc() && end == literal.end()) return value;
  std::string plain(literal);
  std::erase(plain, '_');
  return general(plain.c_str(), nullptr);
}

}  // namespace

Parsed<uint64_t> parse_unsigned(std::string_view text, int64_t base, int64_t bit_size) {
  if (text.empty()) return {0, ParseVerdict::BadSyntax};
  if (base < 0 || base == 1 || base > 36) return {0, ParseVerdict::BadBase};
  if (bit_size < 0 || bit_size > 64) return {0, ParseVerdict::BadBitSize};
  const uint64_t most = ~uint64_t{0} >> (bit_size == 0 ? 0 : 64 - bit_size);

  auto radix = static_cast<uint64_t>(base);
  std::string_view digits = text;
  if (base == 0) {
    radix = prefixed_base(text);
    if (radix != 0) digits.remove_prefix(2);
    if (radix == 0) radix = text[0] == '0' ? 8 : 10;
  }
  uint64_t value = 0;
  for (const char c : digits) {
    if (c == '_' && base == 0) continue;
    const auto digit = static_cast<unsigned>(digit_value(c));
    if (digit >= radix) return {0, ParseVerdict::BadSyntax};
    if (__builtin_mul_overflow(value, radix, &value) ||
        __builtin_add_overflow(value, digit, &value) || value > most) {
      return {most, ParseVerdict::OutOfRange};
    }
  }
  if (base == 0 && !underscores_separate_digits(text)) return {0, ParseVerdict::BadSyntax};
  return {value};
}

Parsed<int64_t> parse_signed(std::string_view text, int64_t base, int64_t bit_size) {
  const bool negative = text.starts_with('-');
  if (negative || text.starts_with('+')) text.remove_prefix(1);
  auto [magnitude, verdict] = parse_unsigned(text, base, bit_size);
  if (verdict != ParseVerdict::Parsed && verdict != ParseVerdict::OutOfRange) return {0, verdict};
  const uint64_t most = (uint64_t{1} << (bit_size == 0 ? 63 : bit_size - 1)) - (negative ? 0 : 1);
  verdict = magnitude > most ? ParseVerdict::OutOfRange : ParseVerdict::Parsed;
  magnitude = std::min(magnitude, most);
  return {static_cast<int64_t>(negative ? -magnitude : magnitude), verdict};
}

FloatPrefix parse_float_prefix(std::string_view text, bool single) {
  constexpr double kInfinity = std::numeric_limits<double>::infinity();
  const double sign = text.starts_with('-') ? -1 : 1;
  const size_t start = sign < 0 || text.starts_with('+') ? 1 : 0;
  const std::string_view rest = text.substr(start);

  const std::string_view literal =
      rest.substr(0, float_literal_length(rest, prefixed_base(rest) == 16));
  if (literal.empty() || !underscores_separate_digits(literal)) {
    if (starts_with_word(rest, "infinity")) return {sign * kInfinity, start + 8};
    if (starts_with_word(rest, "inf")) return {sign * kInfinity, start + 3};
    if (starts_with_word(text, "nan")) return {std::nan(single ? "" : "1"), 3};
    return {0, 0, ParseVerdict::BadSyntax};
  }
  const double magnitude = single ? literal_value<float>(literal, std::strtof)
                                  : literal_value<double>(literal, std::strtod);
  return {sign * magnitude, start + literal.size(),
          magnitude == kInfinity ? ParseVerdict::OutOfRange : ParseVerdict::Parsed};
}

}  // namespace minigo::stdlib
