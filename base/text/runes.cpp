#include "base/text/runes.h"

#include <utf8proc.h>

#include <algorithm>
#include <cstring>

namespace minigo::base {
namespace {

constexpr Rune kCaseDistance = 'a' - 'A';
constexpr Rune kSharpS = 0xDF;
constexpr Rune kDottedCapitalI = 0x130;
constexpr Rune kDotlessSmallI = 0x131;
constexpr Rune kNextLine = 0x85;

}  // namespace

DecodedRune first_wide_rune(std::string_view text) {
  Rune rune = 0;
  const auto width = utf8proc_iterate(reinterpret_cast<const uint8_t*>(text.data()),
                                      static_cast<utf8proc_ssize_t>(text.size()), &rune);
  return width > 0 ? DecodedRune{rune, static_cast<size_t>(width)} : DecodedRune{kRuneError, 1};
}

DecodedRune last_wide_rune(std::string_view text) {
  const size_t longest = std::min(text.size(), kMaxRuneWidth);
  size_t width = 1;
  while (width < longest && is_continuation(text[text.size() - width])) ++width;
  const DecodedRune last = first_rune(text.substr(text.size() - width));
  return last.width == width ? last : DecodedRune{kRuneError, 1};
}

size_t write_rune(Rune rune, char (&encoding)[kMaxRuneWidth]) {
  return static_cast<size_t>(utf8proc_encode_char(has_encoding(rune) ? rune : kRuneError,
                                                  reinterpret_cast<uint8_t*>(encoding)));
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

size_t count_runes(std::string_view text) {
  size_t count = ascii_prefix_length(text);
  for (text.remove_prefix(count); !text.empty(); ++count)
    text.remove_prefix(first_rune(text).width);
  return count;
}

bool is_well_formed(std::string_view text) {
  while (!text.empty()) {
    const DecodedRune next = first_rune(text);
    if (next.malformed()) return false;
    text.remove_prefix(next.width == 1 ? ascii_prefix_length(text) : next.width);
  }
  return true;
}

bool is_wide_space(Rune rune) {
  const utf8proc_category_t category = utf8proc_category(rune);
  return rune == kNextLine ||
         (category >= UTF8PROC_CATEGORY_ZS && category <= UTF8PROC_CATEGORY_ZP);
}

bool is_letter(Rune rune) {
  const utf8proc_category_t category = utf8proc_category(rune);
  return category >= UTF8PROC_CATEGORY_LU && category <= UTF8PROC_CATEGORY_LO;
}

bool is_digit(Rune rune) { return utf8proc_category(rune) == UTF8PROC_CATEGORY_ND; }
bool is_upper(Rune rune) { return utf8proc_category(rune) == UTF8PROC_CATEGORY_LU; }
bool is_lower(Rune rune) { return utf8proc_category(rune) == UTF8PROC_CATEGORY_LL; }
int display_width(Rune rune) { return utf8proc_charwidth(rune); }

// utf8proc departs from Unicode's simple mappings in one place: it gives ß a capital.
Rune to_upper(Rune rune) {
  if (rune < kRuneSelf) return rune >= 'a' && rune <= 'z' ? rune - kCaseDistance : rune;
  return rune == kSharpS ? rune : utf8proc_toupper(rune);
}

Rune to_lower(Rune rune) {
  if (rune < kRuneSelf) return rune >= 'A' && rune <= 'Z' ? rune + kCaseDistance : rune;
  return utf8proc_tolower(rune);
}

Rune to_title(Rune rune) {
  return rune < kRuneSelf || rune == kSharpS ? to_upper(rune) : utf8proc_totitle(rune);
}

// The two Turkish letters map to ASCII ones, but do not fold to them.
Rune fold_case(Rune rune) {
  return rune == kDottedCapitalI || rune == kDotlessSmallI ? rune : to_lower(to_upper(rune));
}

}  // namespace minigo::base
