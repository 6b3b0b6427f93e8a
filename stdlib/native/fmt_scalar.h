// How each of fmt's verbs lays out one boolean, number or string. A function that returns false
// has found that the verb does not suit the value, and has written nothing.
#pragma once

#include <cstdint>
#include <string_view>

#include "stdlib/native/text.h"

namespace minigo::stdlib {

// The flags, width and precision of one verb. Package fmt mirrors it.
struct Options {
  int64_t width = 0, precision = 0;
  bool has_width = false, has_precision = false;
  bool plus = false, minus = false, sharp = false, space = false, zero = false;
  bool field_names = false, go_syntax = false;  // What plus and sharp turn into for %v.
};

inline bool suits_text(Rune verb) {
  return verb == 's' || verb == 'q' || verb == 'x' || verb == 'X';
}

void print_padded(TextBuffer& text, std::string_view word, const Options& options);
bool print_integer(TextBuffer& text, uint64_t bits, bool is_signed, Rune verb,
                   const Options& options);
bool print_float(TextBuffer& text, double value, bool single, Rune verb, const Options& options);
bool print_complex(TextBuffer& text, double real, double imaginary, bool single, Rune verb,
                   Options options);
bool print_string(TextBuffer& text, std::string_view content, Rune verb, const Options& options);

}  // namespace minigo::stdlib
