#include "stdlib/native/fmt_scalar.h"

#include <cmath>

#include "stdlib/native/text.h"

namespace minigo::stdlib {
namespace {

// How many runes the text from `start` on lacks of the width.
size_t shortfall(const TextBuffer& text, size_t start, const Options& options) {
  if (!options.has_width) return 0;
  const auto width = static_cast<size_t>(options.width);
  return width - std::min(width, count_runes(text.view().substr(start)));
}

// Widens the text from `start` on. `filler` goes on its left; on the right only spaces do.
void pad(TextBuffer& text, size_t start, const Options& options, char filler) {
  const size_t count = shortfall(text, start, options);
  if (count == 0) return;
  if (options.minus) return text.add(count, ' ');
  text.insert(start, count, filler);
}

char filler_of(const Options& options) { return options.zero ? '0' : ' '; }

// Zero if the number shows no sign.
char sign_of(bool negative, const Options& options) {
  return negative ? '-' : options.plus ? '+' : options.space ? ' ' : '\0';
}

Repertoire repertoire_of(const Options& options) {
  return options.plus ? Repertoire::AsciiOnly : Repertoire::Printable;
}

void print_digits(TextBuffer& text, uint64_t magnitude, bool negative, Rune verb, int base,
                  const Options& options) {
  const size_t start = text.size();
  if (options.has_precision && options.precision == 0 && magnitude == 0) {
    return pad(text, start, options, ' ');
  }
  const char sign = sign_of(negative, options);
  if (sign != '\0') text.add(sign);
  int64_t least_digits = options.has_precision ? options.precision : 0;
  if (!options.has_precision && options.zero && !options.minus && options.width > 0) {
    least_digits = options.width - (sign != '\0' ? 1 : 0);
  }
  if (verb == 'O') text.add("0o");
  if (base == 16 && (options.sharp || verb == 'v')) text.add("0x");
  if (base == 2 && options.sharp) text.add("0b");
  const size_t digits = text.size();
  add_unsigned(text, magnitude, base, static_cast<size_t>(least_digits));
  if (base == 8 && options.sharp && text.view()[digits] != '0') text.insert(digits, 1, '0');
  if (verb == 'X') capitalize(text, start);
  pad(text, start, options, ' ');
}

void print_code_point(TextBuffer& text, uint64_t code, const Options& options) {
  const size_t start = text.size();
  text.add("U+");
  add_unsigned(text, code, 16, static_cast<size_t>(std::max<int64_t>(options.precision, 4)));
  capitalize(text, start);
  if (options.sharp && code <= kMaxRune && shows(static_cast<Rune>(code), Repertoire::Printable)) {
    text.add(" '");
    text.add_rune(static_cast<Rune>(code));
    text.add('\'');
  }
  pad(text, start, options, ' ');
}

void print_rune(TextBuffer& text, uint64_t code, Rune verb, const Options& options) {
  const size_t start = text.size();
  const Rune rune = code <= kMaxRune ? static_cast<Rune>(code) : kRuneError;
  if (verb == 'q') {
    add_quoted(text, rune, repertoire_of(options));
  } else {
    text.add_rune(rune);
  }
  pad(text, start, options, filler_of(options));
}

// The sharp flag keeps a float's point, and the trailing zeros that %g and %x would drop.
void keep_point(TextBuffer& text, size_t start, const FloatStyle& style) {
  const std::string_view number = text.view().substr(start);
  const bool hexadecimal = style.format == 'x' || style.format == 'X';
  const std::string_view mantissa =
      number.substr(0, number.find_first_of(hexadecimal ? "pP" : "eE"));
  size_t end = start + mantissa.size();
  const size_t first = mantissa.find_first_not_of("0.");
  int64_t shown = mantissa == "0" ? 1 : 0;
  if (first != std::string_view::npos) {
    shown =
        std::count_if(mantissa.begin() + first, mantissa.end(), [](char c) { return c != '.'; });
  }
  if (mantissa.find('.') == std::string_view::npos) text.insert(end++, 1, '.');
  if (style.format == 'g' || style.format == 'G' || style.format == 'x') {
    const int64_t wanted = style.precision < 0 ? 6 : style.precision;
    if (wanted > shown) text.insert(end, static_cast<size_t>(wanted - shown), '0');
  }
}

// The format is zero if the verb is not one for floats.
FloatStyle float_style(Rune verb, bool single, const Options& options) {
  const auto style = [&](Rune format, int64_t usual_precision) {
    return FloatStyle{static_cast<char>(format),
                      options.has_precision ? options.precision : usual_precision, single};
  };
  if (verb == 'v') return style('g', -1);
  if (verb == 'f' || verb == 'F') return style('f', 6);
  if (verb == 'e' || verb == 'E') return style(verb, 6);
  if (verb == 'g' || verb == 'G' || verb == 'x' || verb == 'X' || verb == 'b')
    return style(verb, -1);
  return style('\0', 0);
}

void add_hexadecimal_bytes(TextBuffer& text, std::string_view bytes, const Options& options) {
  if (options.has_precision) bytes = bytes.substr(0, static_cast<size_t>(options.precision));
  for (size_t i = 0; i < bytes.size(); ++i) {
    if (options.space && i > 0) text.add(' ');
    if (options.sharp && (options.space || i == 0)) text.add("0x");
    add_unsigned(text, static_cast<uint8_t>(bytes[i]), 16, 2);
  }
}

std::string_view truncated(std::string_view content, const Options& options) {
  if (!options.has_precision) return content;
  int64_t left = options.precision;
  return content.substr(0, find_rune(content, [&left](Rune) { return left-- == 0; }));
}

}  // namespace

void print_padded(TextBuffer& text, std::string_view word, const Options& options) {
  const size_t start = text.size();
  text.add(word);
  pad(text, start, options, filler_of(options));
}

bool print_integer(TextBuffer& text, uint64_t bits, bool is_signed, Rune verb,
                   const Options& options) {
  int base = 10;
  switch (verb) {
    case 'd':
      break;
    case 'v':
      if (options.go_syntax && !is_signed) base = 16;
      break;
    case 'x':
    case 'X':
      base = 16;
      break;
    case 'o':
    case 'O':
      base = 8;
      break;
    case 'b':
      base = 2;
      break;
    case 'c':
    case 'q':
      print_rune(text, bits, verb, options);
      return true;
    case 'U':
      print_code_point(text, bits, options);
      return true;
    default:
      return false;
  }
  const bool negative = is_signed && static_cast<int64_t>(bits) < 0;
  print_digits(text, negative ? -bits : bits, negative, verb, base, options);
  return true;
}

bool print_float(TextBuffer& text, double value, bool single, Rune verb, const Options& options) {
  const FloatStyle style = float_style(verb, single, options);
  if (style.format == '\0') return false;
  const size_t start = text.size();
  char sign = sign_of(std::signbit(value) && !std::isnan(value), options);
  if (sign == '\0' && std::isinf(value)) sign = '+';
  if (sign != '\0') text.add(sign);
  if (!std::isfinite(value)) {
    text.add(std::isnan(value) ? "NaN" : "Inf");
    pad(text, start, options, ' ');
    return true;
  }
  const size_t digits = text.size();
  add_float(text, std::fabs(value), style);
  if (options.sharp && verb != 'b') keep_point(text, digits, style);
  if (options.zero && !options.minus) {
    text.insert(digits, shortfall(text, start, options), '0');
  } else {
    pad(text, start, options, ' ');
  }
  return true;
}

bool print_complex(TextBuffer& text, double real, double imaginary, bool single, Rune verb,
                   Options options) {
  if (float_style(verb, single, options).format == '\0') return false;
  text.add('(');
  print_float(text, real, single, verb, options);
  options.plus = true;
  print_float(text, imaginary, single, verb, options);
  text.add("i)");
  return true;
}

bool print_string(TextBuffer& text, std::string_view content, Rune verb, const Options& options) {
  if (verb == 'v') verb = options.go_syntax ? 'q' : 's';
  const size_t start = text.size();
  if (verb == 's') {
    text.add(truncated(content, options));
  } else if (verb == 'q' && options.sharp && can_backquote(truncated(content, options))) {
    text.add('`');
    text.add(truncated(content, options));
    text.add('`');
  } else if (verb == 'q') {
    add_quoted(text, truncated(content, options), repertoire_of(options));
  } else if (verb == 'x' || verb == 'X') {
    add_hexadecimal_bytes(text, content, options);
    if (verb == 'X') capitalize(text, start);
  } else {
    return false;
  }
  pad(text, start, options, filler_of(options));
  return true;
}

}  // namespace minigo::stdlib
