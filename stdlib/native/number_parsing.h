// Numbers as strconv reads them.
#pragma once

#include <cstddef>
#include <cstdint>
#include <string_view>

namespace minigo::stdlib {

enum class ParseVerdict : int64_t { Parsed, BadSyntax, OutOfRange, BadBase, BadBitSize };

// Out of range, the value is the nearest that fits. After any other failure it is zero.
template <typename Number>
struct Parsed {
  Number value = 0;
  ParseVerdict verdict = ParseVerdict::Parsed;
};

// Base 0 reads a Go literal, and bit size 0 means 64.
Parsed<uint64_t> parse_unsigned(std::string_view text, int64_t base, int64_t bit_size);
Parsed<int64_t> parse_signed(std::string_view text, int64_t base, int64_t bit_size);

struct FloatPrefix {
  double value = 0;
  size_t length = 0;
  ParseVerdict verdict = ParseVerdict::Parsed;
};
// Reads the number that `text` begins with, rounded to a float32 if `single`.
FloatPrefix parse_float_prefix(std::string_view text, bool single);

// The value of a digit or of a letter in either case, or else kNoDigit.
inline constexpr unsigned kNoDigit = 36;
inline unsigned digit_value(char c) {
  if (c >= '0' && c <= '9') return static_cast<unsigned>(c - '0');
  const auto letter = static_cast<unsigned>((c | 0x20) - 'a');
  return letter < 26 ? letter + 10 : kNoDigit;
}

}  // namespace minigo::stdlib
