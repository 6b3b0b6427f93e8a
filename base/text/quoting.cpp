#include "base/text/quoting.h"

#include <fmt/core.h>

#include "base/text/runes.h"

namespace minigo::base {
namespace {

void push_escaped(std::string& text, Rune rune) {
  if (rune == '"' || rune == '\\') text += '\\';
  if (is_printable(rune)) {
    push_rune(text, rune);
  } else if (rune >= '\a' && rune <= '\r') {
    text += {'\\', "abtnvfr"[rune - '\a']};
  } else if (rune < kRuneSelf) {
    text += fmt::format("\\x{:02x}", rune);
  } else if (rune <= 0xFFFF) {
    text += fmt::format("\\u{:04x}", rune);
  } else {
    text += fmt::format("\\U{:08x}", rune);
  }
}

}  // namespace

std::string quote(std::string_view content) {
  std::string text = "\"";
  while (!content.empty()) {
    const DecodedRune next = first_rune(content);
    if (next.malformed()) {
      text += fmt::format("\\x{:02x}", static_cast<uint8_t>(content.front()));
    } else {
      push_escaped(text, next.rune);
    }
    content.remove_prefix(next.width);
  }
  return text + '"';
}

std::string quote_start(std::string_view content, size_t size) {
  return quote(whole_prefix(content, size)) + (content.size() > size ? "..." : "");
}

}  // namespace minigo::base
