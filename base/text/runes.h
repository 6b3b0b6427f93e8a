// Runes as Go sees them: decoding in which each malformed byte is one U+FFFD, and the Unicode
// classes that the language depends on.
#pragma once

#include <cstddef>
#include <cstdint>
#include <string>
#include <string_view>

namespace minigo::base {

using Rune = int32_t;

inline constexpr Rune kRuneSelf = 0x80;
inline constexpr Rune kRuneError = 0xFFFD;
inline constexpr Rune kMaxRune = 0x10FFFF;
inline constexpr size_t kMaxRuneWidth = 4;

struct DecodedRune {
  Rune rune = kRuneError;
  size_t width = 0;  // Zero only for empty text.

  bool malformed() const { return rune == kRuneError && width == 1; }
};

inline bool is_ascii(char byte) { return static_cast<uint8_t>(byte) < kRuneSelf; }
inline bool is_continuation(char byte) { return (static_cast<uint8_t>(byte) & 0xC0) == 0x80; }

// The rune that converting an integer to a string encodes.
inline Rune rune_of(int64_t value) {
  return value >= 0 && value <= kMaxRune ? static_cast<Rune>(value) : kRuneError;
}

DecodedRune first_wide_rune(std::string_view text);

inline DecodedRune first_rune(std::string_view text) {
  if (text.empty()) return {};
  return is_ascii(text.front()) ? DecodedRune{text.front(), 1} : first_wide_rune(text);
}

// Writes U+FFFD for a rune that has no encoding. Returns the width.
size_t write_rune(Rune rune, char (&encoding)[kMaxRuneWidth]);
void push_rune(std::string& text, Rune rune);

// At most `size` bytes from the start of `text`, without splitting a character.
std::string_view whole_prefix(std::string_view text, size_t size);
size_t count_runes(std::string_view text);

bool is_printable(Rune rune);  // As strconv.IsPrint.
bool is_letter(Rune rune);
bool is_digit(Rune rune);
bool is_upper(Rune rune);
bool is_lower(Rune rune);
int display_width(Rune rune);  // The number of terminal columns that it fills.

Rune fold_case(Rune rune);  // The same for all runes that differ only by case.

// The offset of the first rune that `accepts` is true of, or the text's size.
template <typename Predicate>
size_t find_rune(std::string_view text, Predicate accepts) {
  size_t offset = 0;
  while (offset < text.size()) {
    const DecodedRune next = first_rune({text.data() + offset, text.size() - offset});
    if (accepts(next.rune)) break;
    offset += next.width;
  }
  return offset;
}

}  // namespace minigo::base
