// Numbers as strconv writes them. The digits come from std::to_chars.
#pragma once

#include <cstdint>

#include "base/text/text_buffer.h"

namespace minigo::base {

// In lower case, with zeros in front to make up `least_digits`.
void add_unsigned(TextBuffer& text, uint64_t value, int base = 10, size_t least_digits = 0);
void add_signed(TextBuffer& text, int64_t value, int base = 10);

struct FloatStyle {
  char format = 'g';       // As for strconv.FormatFloat.
  int64_t precision = -1;  // Negative for the fewest digits that identify the value.
  bool single = false;     // Whether the value is a float32.
};
void add_float(TextBuffer& text, double value, FloatStyle style);

// Turns the ASCII letters from `start` on into capitals.
void capitalize(TextBuffer& text, size_t start);

}  // namespace minigo::base
