// Numbers as strconv reads them.
#pragma once

#include <cstddef>
#include <cstdint>
#include <string_view>

#include "stdlib/native/text.h"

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

}  // namespace minigo::stdlib
