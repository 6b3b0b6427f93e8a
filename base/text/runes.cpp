#include "base/text/runes.h"

#include <utf8proc.h>

#include <cstring>

namespace minigo::base {
namespace {

constexpr Rune kDottedCapitalI = 0x130;
constexpr Rune kDotlessSmallI = 0x131;

size_t ascii_prefix_length(std::string_view text) {
  constexpr uint64_t kHighBits = 0x8080808080808080;
  size_t length = 0;
  for (uint64_t word = 0; length + sizeof word <= text.size(); length += sizeof word) {
    std::memcpy(&word, text.data() + length, sizeof word);
    if ((word & kHighBits) != 0) break;
  }
  while (length < text.size() && is_ascii(text[length])) ++length;
  return length;
}

}  // namespace

DecodedRune first_wide_rune(std::string_view text) {
  Rune rune = 0;
  const auto width = utf8proc_iterate(reinterpret_cast<const uint8_t*>(text.data()),
                                      static_cast<utf8proc_ssize_t>(text.size()), &rune);
  return width > 0 ? DecodedRune{rune, static_cast<size_t>(width)} : DecodedRune{kRuneError, 1};
}

size_t write_rune(Rune rune, char (&encoding)[kMaxRuneWidth]) {
  if (!utf8proc_codepoint_valid(rune)) rune = kRuneError;
  return static_cast<size_t>(utf8proc_encode_char(rune, reinterpret_cast<uint8_t*>(encoding)));
}

void push_rune(std::string& text, Rune rune) {
  char encoding[kMaxRuneWidth];
  text.append(encoding, write_rune(rune, encoding));
}

std::string_view whole_prefix(std::string_view text, size_t size) {
  if (size >= text.size()) return text;
  for (size_t left = kMaxRuneWidth - 1; left > 0 && size > 0 && is_continuation(text[size]); --left)
    --size;
  return text.substr(0, size);
}

size_t count_runes(std::string_view text) {
  size_t count = ascii_prefix_length(text);
  for (text.remove_prefix(count); !text.empty(); ++count)
    text.remove_prefix(first_rune(text).width);
  return count;
}

// The letters, marks, numbers, punctuation and symbols are consecutive categories.
bool is_printable(Rune rune) {
  const utf8proc_category_t category = utf8proc_category(rune);
  return rune == ' ' || (category >= UTF8PROC_CATEGORY_LU && category <= UTF8PROC_CATEGORY_SO);
}

bool is_letter(Rune rune) {
  const utf8proc_category_t category = utf8proc_category(rune);
  return category >= UTF8PROC_CATEGORY_LU && category <= UTF8PROC_CATEGORY_LO;
}

bool is_digit(Rune rune) { return utf8proc_category(rune) == UTF8PROC_CATEGORY_ND; }
bool is_upper(Rune rune) { return utf8proc_category(rune) == UTF8PROC_CATEGORY_LU; }
bool is_lower(Rune rune) { return utf8proc_category(rune) == UTF8PROC_CATEGORY_LL; }
int display_width(Rune rune) { return utf8proc_charwidth(rune); }

// The two Turkish letters map to ASCII ones, but do not fold to them.
Rune fold_case(Rune rune) {
  if (rune == kDottedCapitalI || rune == kDotlessSmallI) return rune;
  return utf8proc_tolower(utf8proc_toupper(rune));
}

}  // namespace minigo::base
