#include "base/text/quoting.h"

#include <utf8proc.h>

#include "base/text/number_text.h"

namespace minigo::base {
namespace {

void add_numeric_escape(TextBuffer& text, std::string_view prefix, Rune code, size_t digits) {
  text.add(prefix);
  add_unsigned(text, static_cast<uint64_t>(code), 16, digits);
}

void add_escaped(TextBuffer& text, Rune rune, char mark, Repertoire repertoire) {
  if (rune == mark || rune == '\\') text.add('\\');
  if (shows(rune, repertoire)) {
    text.add_rune(rune);
  } else if (rune >= '\a' && rune <= '\r') {
    text.add('\\');
    text.add("abtnvfr"[rune - '\a']);
  } else if (rune < kRuneSelf) {
    add_numeric_escape(text, "\\x", rune, 2);
  } else if (rune <= 0xFFFF) {
    add_numeric_escape(text, "\\u", rune, 4);
  } else {
    add_numeric_escape(text, "\\U", rune, 8);
  }
}

}  // namespace

bool shows(Rune rune, Repertoire repertoire) {
  if (rune < kRuneSelf) return rune >= ' ' && rune <= '~';
  if (repertoire == Repertoire::AsciiOnly) return false;
  // The letters, marks, numbers, punctuation and symbols come first, and then the spaces.
  const auto last = repertoire == Repertoire::Graphic ? UTF8PROC_CATEGORY_ZS : UTF8PROC_CATEGORY_SO;
  const auto category = utf8proc_category(rune);
  return category >= UTF8PROC_CATEGORY_LU && category <= last;
}

bool can_backquote(std::string_view text) {
  constexpr Rune kByteOrderMark = 0xFEFF;
  const auto forbidden = [](Rune rune) {
    return (rune < ' ' && rune != '\t') || rune == '`' || rune == 0x7F || rune == kByteOrderMark;
  };
  return is_well_formed(text) && find_rune(text, forbidden) == text.size();
}

void add_quoted(TextBuffer& text, std::string_view content, Repertoire repertoire) {
  text.add('"');
  while (!content.empty()) {
    const DecodedRune next = first_rune(content);
    if (next.malformed()) {
      add_numeric_escape(text, "\\x", static_cast<uint8_t>(content.front()), 2);
    } else {
      add_escaped(text, next.rune, '"', repertoire);
    }
    content.remove_prefix(next.width);
  }
  text.add('"');
}

void add_quoted(TextBuffer& text, Rune rune, Repertoire repertoire) {
  text.add('\'');
  add_escaped(text, has_encoding(rune) ? rune : kRuneError, '\'', repertoire);
  text.add('\'');
}

std::string quote(std::string_view content) {
  TextBuffer text;
  add_quoted(text, content, Repertoire::Printable);
  return std::string(text.view());
}

std::string quote_start(std::string_view content, size_t size) {
  return quote(whole_prefix(content, size)) + (content.size() > size ? "..." : "");
}

}  // namespace minigo::base
