#include "base/text/number_text.h"

#include <charconv>
#include <cmath>
#include <limits>

namespace minigo::base {
namespace {

void add_exponent(TextBuffer& text, char letter, int exponent, size_t least_digits) {
  text.add(letter);
  text.add(exponent < 0 ? '-' : '+');
  add_unsigned(text, static_cast<uint64_t>(std::abs(exponent)), 10, least_digits);
}

// The shortest digits of a magnitude, with no point. The first is worth 10^exponent.
class ShortestDecimal {
 public:
  ShortestDecimal(double magnitude, bool single) {
    constexpr auto kForm = std::chars_format::scientific;
    char* limit = std::end(buffer_);
    char* end = single ? std::to_chars(buffer_, limit, static_cast<float>(magnitude), kForm).ptr
                       : std::to_chars(buffer_, limit, magnitude, kForm).ptr;
    scientific_ = {buffer_, static_cast<size_t>(end - buffer_)};
    const size_t mark = scientific_.rfind('e');
    std::from_chars(buffer_ + mark + 2, end, exponent_);
    if (buffer_[mark + 1] == '-') exponent_ = -exponent_;
    if (mark > 1) later_digits_ = scientific_.substr(2, mark - 2);
  }

  int exponent() const { return exponent_; }
  std::string_view scientific() const { return scientific_; }

  // std::to_chars would spell out a large value exactly, where Go ends it with zeros.
  void add_fixed(TextBuffer& text) const {
    if (exponent_ < 0) {
      text.add("0.");
      text.add(static_cast<size_t>(-exponent_ - 1), '0');
      text.add(buffer_[0]);
      text.add(later_digits_);
      return;
    }
    const auto whole = static_cast<size_t>(exponent_);
    text.add(buffer_[0]);
    text.add(later_digits_.substr(0, whole));
    if (later_digits_.size() > whole) {
      text.add('.');
      text.add(later_digits_.substr(whole));
    } else {
      text.add(whole - later_digits_.size(), '0');
    }
  }

 private:
  char buffer_[32];
  std::string_view scientific_, later_digits_;
  int exponent_ = 0;
};

void add_decimal(TextBuffer& text, double magnitude, char form, const FloatStyle& style) {
  if (style.precision < 0) {
    const ShortestDecimal decimal(magnitude, style.single);
    const bool moderate = decimal.exponent() >= -4 && decimal.exponent() < 6;
    if (form == 'f' || (form == 'g' && moderate)) {
      decimal.add_fixed(text);
    } else {
      text.add(decimal.scientific());
    }
    return;
  }
  const auto precision =
      static_cast<int>(std::min<int64_t>(style.precision, std::numeric_limits<int>::max() / 2));
  const size_t room =
      static_cast<size_t>(precision) + std::numeric_limits<double>::max_exponent10 + 8;
  const auto format = form == 'f'   ? std::chars_format::fixed
                      : form == 'e' ? std::chars_format::scientific
                                    : std::chars_format::general;
  char* start = text.reserve(room);
  text.commit(std::to_chars(start, start + room, magnitude, format, precision).ptr);
}

// The stored mantissa as an integer, times a power of two.
template <typename Float>
void add_binary(TextBuffer& text, Float magnitude) {
  using Limits = std::numeric_limits<Float>;
  const int leading = magnitude < Limits::min() ? Limits::min_exponent - 1 : std::ilogb(magnitude);
  const int exponent = leading - (Limits::digits - 1);
  add_unsigned(text, static_cast<uint64_t>(std::ldexp(magnitude, -exponent)));
  add_exponent(text, 'p', exponent, 1);
}

// Always with a leading 1, unless the value is zero.
void add_hexadecimal(TextBuffer& text, double magnitude, int64_t precision) {
  constexpr int kDigits = 13;
  int exponent = magnitude == 0 ? 0 : std::ilogb(magnitude);
  const int kept = precision < 0 || precision > kDigits ? kDigits : static_cast<int>(precision);
  auto mantissa = static_cast<uint64_t>(std::nearbyint(std::ldexp(magnitude, 4 * kept - exponent)));
  if (mantissa >> (4 * kept) == 2) {
    mantissa /= 2;
    ++exponent;
  }
  text.add("0x");
  const size_t start = text.size();
  add_unsigned(text, mantissa, 16, static_cast<size_t>(kept) + 1);
  if (precision > kDigits) text.add(static_cast<size_t>(precision - kDigits), '0');
  while (precision < 0 && text.size() > start + 1 && text.view().back() == '0') {
    text.truncate(text.size() - 1);
  }
  if (text.size() > start + 1) text.insert(start + 1, 1, '.');
  add_exponent(text, 'p', exponent, 2);
}

}  // namespace

void add_unsigned(TextBuffer& text, uint64_t value, int base, size_t least_digits) {
  constexpr size_t kRoom = 64;
  const size_t before = text.size();
  char* start = text.reserve(kRoom);
  text.commit(std::to_chars(start, start + kRoom, value, base).ptr);
  const size_t digits = text.size() - before;
  if (digits < least_digits) text.insert(before, least_digits - digits, '0');
}

void add_signed(TextBuffer& text, int64_t value, int base) {
  const auto bits = static_cast<uint64_t>(value);
  if (value < 0) text.add('-');
  add_unsigned(text, value < 0 ? -bits : bits, base);
}

void add_float(TextBuffer& text, double value, FloatStyle style) {
  if (style.single) value = static_cast<float>(value);
  if (std::isnan(value)) return text.add("NaN");
  if (std::isinf(value)) return text.add(value < 0 ? "-Inf" : "+Inf");
  if (std::string_view("gfeGExXb").find(style.format) == std::string_view::npos) {
    text.add('%');
    return text.add(style.format);
  }
  if (std::signbit(value)) text.add('-');
  const size_t start = text.size();
  const double magnitude = std::fabs(value);
  const auto form = static_cast<char>(style.format | 0x20);
  if (form == 'b' && style.single) {
    add_binary(text, static_cast<float>(magnitude));
  } else if (form == 'b') {
    add_binary(text, magnitude);
  } else if (form == 'x') {
    add_hexadecimal(text, magnitude, style.precision);
  } else {
    add_decimal(text, magnitude, form, style);
  }
  if (form != style.format) capitalize(text, start);
}

void capitalize(TextBuffer& text, size_t start) {
  for (char* next = text.data() + start; next != text.data() + text.size(); ++next) {
    if (*next >= 'a' && *next <= 'z') *next = static_cast<char>(*next - 'a' + 'A');
  }
}

}  // namespace minigo::base
