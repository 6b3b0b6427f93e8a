#include "frontend/syntax/characters.h"

#include <fmt/core.h>
#include <utf8proc.h>

#include "frontend/syntax/syntax_error.h"

namespace minigo::syntax {
namespace {

bool is_ascii(char byte) { return static_cast<unsigned char>(byte) < 0x80; }

utf8proc_category_t category(char32_t code) {
  return utf8proc_category(static_cast<utf8proc_int32_t>(code));
}

bool is_letter(char32_t code) {
  return category(code) >= UTF8PROC_CATEGORY_LU && category(code) <= UTF8PROC_CATEGORY_LO;
}

bool is_printable(char32_t code) {
  return code == ' ' ||
         (category(code) >= UTF8PROC_CATEGORY_LU && category(code) <= UTF8PROC_CATEGORY_SO);
}

}  // namespace

Character first_character(std::string_view text) {
  utf8proc_int32_t code = 0;
  const utf8proc_ssize_t size =
      utf8proc_iterate(reinterpret_cast<const utf8proc_uint8_t*>(text.data()),
                       static_cast<utf8proc_ssize_t>(text.size()), &code);
  if (size <= 0) return {};
  return {static_cast<char32_t>(code), static_cast<size_t>(size)};
}

void append_utf8(std::string& text, char32_t code) {
  utf8proc_uint8_t bytes[4];
  text.append(bytes, bytes + utf8proc_encode_char(static_cast<utf8proc_int32_t>(code), bytes));
}

int display_width(char32_t code) { return utf8proc_charwidth(static_cast<utf8proc_int32_t>(code)); }

std::string describe_character(char32_t code) {
  std::string text = fmt::format("U+{:04X}", static_cast<uint32_t>(code));
  if (!is_printable(code)) return text;
  text += " '";
  append_utf8(text, code);
  return text + "'";
}

void check_encoding(std::string_view source) {
  if (source.starts_with("\xFF\xFE") || source.starts_with("\xFE\xFF")) {
    throw SyntaxError{{0}, "invalid UTF-8 encoding: the file is UTF-16; save it as UTF-8"};
  }
  for (uint32_t offset = 0; offset < source.size();) {
    if (source[offset] == '\0') throw SyntaxError{{offset}, "invalid NUL character"};
    if (is_ascii(source[offset])) {
      ++offset;
      continue;
    }
    const std::string_view rest = source.substr(offset);
    const size_t size = first_character(rest).size;
    if (size == 0) throw SyntaxError{{offset}, "invalid UTF-8 encoding"};
    if (offset > 0 && rest.starts_with(kByteOrderMark)) {
      throw SyntaxError{{offset}, "invalid BOM in the middle of the file"};
    }
    offset += size;
  }
}

void check_name(std::string_view name, Position position) {
  for (uint32_t offset = 0; offset < name.size();) {
    if (is_ascii(name[offset])) {
      ++offset;
      continue;
    }
    const auto [code, size] = first_character(name.substr(offset));
    const Position here{position.offset + offset};
    if (category(code) == UTF8PROC_CATEGORY_ND) {
      if (offset == 0) {
        throw SyntaxError{here, "identifier cannot begin with digit " + describe_character(code)};
      }
    } else if (!is_letter(code)) {
      throw SyntaxError{here, "invalid character " + describe_character(code) + " in identifier"};
    }
    offset += size;
  }
}

}  // namespace minigo::syntax
