// The operations on string constants that involve Unicode.
#include <fmt/core.h>
#include <utf8proc.h>

#include <array>

#include "frontend/types/constant.h"

namespace minigo::types {
namespace {

bool is_printable(utf8proc_int32_t code_point) {
  const utf8proc_category_t category = utf8proc_category(code_point);
  return code_point == ' ' ||
         (category >= UTF8PROC_CATEGORY_LU && category <= UTF8PROC_CATEGORY_SO);
}

// Removes the first character of `text`, and appends its form inside a literal to `out`.
void quote_character(std::string_view& text, std::string& out) {
  constexpr std::string_view kEscaped = "\a\b\f\n\r\t\v\\\"";
  constexpr std::string_view kEscapeLetters = "abfnrtv\\\"";
  utf8proc_int32_t code_point = 0;
  const utf8proc_ssize_t length = utf8proc_iterate(
      reinterpret_cast<const utf8proc_uint8_t*>(text.data()), std::ssize(text), &code_point);
  if (const size_t escape = kEscaped.find(text[0]); escape != std::string_view::npos) {
    out += {'\\', kEscapeLetters[escape]};
  } else if (length > 0 && is_printable(code_point)) {
    out += text.substr(0, length);
  } else if (length <= 1) {
    out += fmt::format("\\x{:02x}", static_cast<unsigned char>(text[0]));
  } else if (code_point <= 0xFFFF) {
    out += fmt::format("\\u{:04x}", code_point);
  } else {
    out += fmt::format("\\U{:08x}", code_point);
  }
  text.remove_prefix(length > 0 ? length : 1);
}

}  // namespace

std::string quote(std::string_view text) {
  std::string out = "\"";
  while (!text.empty()) quote_character(text, out);
  return out + '"';
}

std::string quote_briefly(std::string_view text) {
  constexpr size_t kMaxCharacters = 72;
  constexpr std::string_view kEllipsis = "...";
  const std::string quoted = quote(text.substr(0, 4 * kMaxCharacters));
  size_t characters = 0;
  size_t cut = 0;
  for (size_t i = 0; i < quoted.size(); ++i) {
    if ((quoted[i] & 0xC0) == 0x80) continue;  // A continuation byte.
    if (characters++ == kMaxCharacters - kEllipsis.size()) cut = i;
  }
  return characters <= kMaxCharacters ? quoted : quoted.substr(0, cut).append(kEllipsis);
}

ConstantValue code_point_to_string(const ConstantValue& x) {
  constexpr int64_t kReplacement = 0xFFFD;
  constexpr int64_t kLastCodePoint = 0x10FFFF;
  if (x.is_unknown()) return x;
  int64_t value = x.to_int64().value_or(kReplacement);
  if (value < 0 || value > kLastCodePoint ||
      !utf8proc_codepoint_valid(static_cast<utf8proc_int32_t>(value))) {
    value = kReplacement;
  }
  std::array<utf8proc_uint8_t, 4> bytes{};
  const utf8proc_ssize_t length =
      utf8proc_encode_char(static_cast<utf8proc_int32_t>(value), bytes.data());
  return ConstantValue::of_string(std::string(bytes.begin(), bytes.begin() + length));
}

}  // namespace minigo::types
