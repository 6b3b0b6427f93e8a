#include "frontend/syntax/characters.h"

#include <fmt/core.h>

#include "base/text/runes.h"
#include "frontend/syntax/syntax_error.h"

namespace minigo::syntax {

std::string describe_character(char32_t code) {
  std::string text = fmt::format("U+{:04X}", static_cast<uint32_t>(code));
  if (!base::is_printable(static_cast<base::Rune>(code))) return text;
  text += " '";
  base::push_rune(text, static_cast<base::Rune>(code));
  return text + "'";
}

void check_encoding(std::string_view source) {
  if (source.starts_with("\xFF\xFE") || source.starts_with("\xFE\xFF")) {
    throw SyntaxError{{0}, "invalid UTF-8 encoding: the file is UTF-16; save it as UTF-8"};
  }
  for (uint32_t offset = 0; offset < source.size();) {
    if (source[offset] == '\0') throw SyntaxError{{offset}, "invalid NUL character"};
    if (base::is_ascii(source[offset])) {
      ++offset;
      continue;
    }
    const std::string_view rest = source.substr(offset);
    const base::DecodedRune next = base::first_rune(rest);
    if (next.malformed()) throw SyntaxError{{offset}, "invalid UTF-8 encoding"};
    if (offset > 0 && rest.starts_with(kByteOrderMark)) {
      throw SyntaxError{{offset}, "invalid BOM in the middle of the file"};
    }
    offset += next.width;
  }
}

void check_name(std::string_view name, Position position) {
  for (uint32_t offset = 0; offset < name.size();) {
    if (base::is_ascii(name[offset])) {
      ++offset;
      continue;
    }
    const auto [code, size] = base::first_rune(name.substr(offset));
    const Position here{position.offset + offset};
    if (base::is_digit(code)) {
      if (offset == 0) {
        throw SyntaxError{here, "identifier cannot begin with digit " + describe_character(code)};
      }
    } else if (!base::is_letter(code)) {
      throw SyntaxError{here, "invalid character " + describe_character(code) + " in identifier"};
    }
    offset += size;
  }
}

}  // namespace minigo::syntax
