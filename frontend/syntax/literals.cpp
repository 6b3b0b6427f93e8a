#include "frontend/syntax/literals.h"

#include <fmt/core.h>

#include <algorithm>

#include "base/text/runes.h"
#include "base/text/words.h"
#include "frontend/syntax/characters.h"
#include "frontend/syntax/syntax_error.h"

namespace minigo::syntax {
namespace {

char lower(char letter) { return static_cast<char>(letter | 0x20); }

std::string_view base_name(int base) {
  return base == 2 ? "binary" : base == 8 ? "octal" : base == 10 ? "decimal" : "hexadecimal";
}

// Walks over one literal's spelling.
class Reader {
 public:
  Reader(std::string_view spelling, Position position) : spelling_(spelling), start_(position) {}

  bool done() const { return offset_ == spelling_.size(); }
  size_t offset() const { return offset_; }
  char peek() const { return done() ? '\0' : spelling_[offset_]; }
  char take() { return spelling_[offset_++]; }
  bool accept(char wanted) { return peek() == wanted && take() != '\0'; }
  base::DecodedRune peek_character() const { return base::first_rune(spelling_.substr(offset_)); }
  char32_t take_character() {
    const base::DecodedRune character = peek_character();
    offset_ += character.width;
    return character.rune;
  }
  // Passes the digits below `base` and any `_`. Returns whether there was a digit.
  bool skip_digits(int base) {
    bool any = false;
    while (base::digit_value(peek()) < base || peek() == '_') any |= take() != '_';
    return any;
  }

  [[noreturn]] void fail_at(size_t offset, std::string message) const {
    throw SyntaxError{{start_.offset + static_cast<uint32_t>(offset)}, std::move(message)};
  }
  [[noreturn]] void fail(std::string message) const { fail_at(offset_, std::move(message)); }

 private:
  std::string_view spelling_;
  Position start_;
  size_t offset_ = 0;
};

int read_base_prefix(Reader& reader) {
  if (!reader.accept('0')) return 10;
  const char letter = lower(reader.peek());
  if (letter != 'b' && letter != 'o' && letter != 'x') return 10;
  reader.take();
  return letter == 'b' ? 2 : letter == 'o' ? 8 : 16;
}

// Returns whether there is one.
bool read_exponent(Reader& reader, int base) {
  const char letter = lower(reader.peek());
  if (letter != 'e' && letter != 'p') return false;
  const int needed_base = letter == 'e' ? 10 : 16;
  if (base != needed_base) {
    reader.fail(
        fmt::format("'{}' exponent requires {} mantissa", reader.peek(), base_name(needed_base)));
  }
  reader.take();
  if (!reader.accept('+')) reader.accept('-');
  if (!reader.skip_digits(10)) reader.fail("exponent has no digits");
  return true;
}

void check_digits(const Reader& reader, std::string_view spelling, int base) {
  const size_t bad = spelling.find_first_of(std::string_view("0123456789").substr(base));
  if (bad == spelling.npos) return;
  reader.fail_at(bad,
                 fmt::format("invalid digit '{}' in {} literal", spelling[bad], base_name(base)));
}

void check_separators(const Reader& reader, std::string_view spelling, int base) {
  const auto is_digit = [&](size_t i) {
    return i < spelling.size() && base::digit_value(spelling[i]) < std::max(base, 10);
  };
  for (size_t i = spelling.find('_'); i != spelling.npos; i = spelling.find('_', i + 1)) {
    const bool follows_prefix = i == 2 && base != 10;
    const bool is_doubled = i + 1 < spelling.size() && spelling[i + 1] == '_';
    if (!(follows_prefix || is_digit(i - 1)) || !(is_digit(i + 1) || is_doubled)) {
      reader.fail_at(i, "'_' must separate successive digits");
    }
  }
}

struct Escape {
  char32_t value = 0;
  bool is_byte = false;  // In a string it stands for one byte, not for a character's UTF-8.
};

char32_t read_escape_digits(Reader& reader, int count, int base) {
  char32_t value = 0;
  for (; count > 0 && !reader.done(); --count) {
    if (base::digit_value(reader.peek()) >= base) {
      std::string digit = reader.peek() == '\'' || reader.peek() == '\\' ? "\\" : "";
      base::push_rune(digit, reader.peek_character().rune);
      reader.fail(fmt::format("invalid character '{}' in {} escape", digit, base_name(base)));
    }
    value = value * base + base::digit_value(reader.take());
  }
  return value;
}

// Reads what follows a backslash. If the literal breaks off, the caller finds no closing quote.
Escape read_escape(Reader& reader, char quote) {
  static constexpr std::string_view kLetters = "abfnrtv\\";
  static constexpr std::string_view kMeanings = "\a\b\f\n\r\t\v\\";
  if (reader.done()) return {};
  if (reader.accept(quote)) return {static_cast<char32_t>(quote)};
  if (const size_t i = kLetters.find(reader.peek()); i != kLetters.npos) {
    reader.take();
    return {static_cast<char32_t>(kMeanings[i])};
  }
  if (reader.accept('x')) return {read_escape_digits(reader, 2, 16), true};
  if (base::digit_value(reader.peek()) < 8) {
    const uint32_t value = read_escape_digits(reader, 3, 8);
    if (value > 255) reader.fail(fmt::format("octal escape value {} > 255", value));
    return {value, true};
  }
  if (lower(reader.peek()) != 'u') reader.fail("unknown escape");
  const uint32_t value = read_escape_digits(reader, reader.take() == 'u' ? 4 : 8, 16);
  if (value > 0x10FFFF || (value >= 0xD800 && value < 0xE000)) {
    reader.fail(fmt::format("escape is invalid Unicode code point U+{:04X}", value));
  }
  return {value};
}

std::string decode_raw_string(std::string_view spelling, Position position) {
  if (spelling.size() < 2 || !spelling.ends_with('`')) {
    throw SyntaxError{position, "string not terminated", true};
  }
  std::string value(spelling.substr(1, spelling.size() - 2));
  std::erase(value, '\r');
  return value;
}

}  // namespace

LiteralKind classify_number(std::string_view spelling, Position position) {
  Reader reader(spelling, position);
  const int base = read_base_prefix(reader);
  // Any decimal digit is read, so that a wrong one can be named.
  bool has_digits = reader.skip_digits(std::max(base, 10)) || base == 10;
  if (reader.peek() == '.' && base < 10) {
    reader.fail(fmt::format("invalid radix point in {} literal", base_name(base)));
  }
  const bool has_point = reader.accept('.');
  if (has_point) has_digits |= reader.skip_digits(base);
  if (!has_digits) reader.fail(fmt::format("{} literal has no digits", base_name(base)));
  const bool has_exponent = read_exponent(reader, base);
  if (base == 16 && has_point && !has_exponent) {
    reader.fail("hexadecimal mantissa requires a 'p' exponent");
  }

  const LiteralKind kind = reader.accept('i')          ? LiteralKind::Imaginary
                           : has_point || has_exponent ? LiteralKind::Float
                                                       : LiteralKind::Integer;
  if (base < 10) check_digits(reader, spelling, base);
  if (base == 10 && kind == LiteralKind::Integer && spelling.starts_with('0')) {
    check_digits(reader, spelling, 8);
  }
  check_separators(reader, spelling, base);
  return kind;
}

char32_t decode_rune(std::string_view spelling, Position position, bool ends_source) {
  Reader reader(spelling, position);
  reader.take();
  if (reader.peek() == '\'') reader.fail("empty rune literal or unescaped '");
  char32_t value = 0;
  int count = 0;
  for (; !reader.accept('\''); ++count) {
    if (reader.done() && ends_source) reader.fail_at(0, "rune literal not terminated");
    if (reader.done()) reader.fail("newline in rune literal");
    value = reader.accept('\\') ? read_escape(reader, '\'').value : reader.take_character();
  }
  if (count > 1) reader.fail_at(0, "more than one character in rune literal");
  return value;
}

std::string decode_string(std::string_view spelling, Position position, bool ends_source) {
  if (spelling.starts_with('`')) return decode_raw_string(spelling, position);
  Reader reader(spelling, position);
  reader.take();
  std::string value;
  while (!reader.accept('"')) {
    if (reader.done() && ends_source) reader.fail_at(0, "string not terminated");
    if (reader.done()) reader.fail("newline in string");
    if (!reader.accept('\\')) {
      value += reader.take();
    } else if (const Escape escape = read_escape(reader, '"'); escape.is_byte) {
      value += static_cast<char>(escape.value);
    } else {
      base::push_rune(value, escape.value);
    }
  }
  return value;
}

}  // namespace minigo::syntax
