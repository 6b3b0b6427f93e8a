#include "stdlib/native/fmt_format.h"

#include <optional>
#include <utility>

#include "runtime/memory/type.h"

namespace minigo::stdlib {
namespace {

using runtime::Kind;

constexpr int64_t kLargestNumber = 1'000'000;

// Takes the digits that `text` begins with. An absurd number swallows the whole text.
std::optional<int64_t> take_number(std::string_view& text) {
  std::optional<int64_t> number;
  for (; !text.empty() && text[0] >= '0' && text[0] <= '9'; text.remove_prefix(1)) {
    if (number > kLargestNumber) {
      text = {};
      return std::nullopt;
    }
    number = number.value_or(0) * 10 + (text[0] - '0');
  }
  return number;
}

// Reads one directive, from just after its percent sign.
class Directive {
 public:
  Directive(TextBuffer& text, std::string_view& rest, Operands operands, Cursor& cursor,
            Options& options)
      : text_(text), rest_(rest), operands_(operands), cursor_(cursor), options_(options) {}

  // Whether there is an operand to print.
  bool read() {
    options_ = {};
    if (rest_.empty() || rest_[0] < 'a') read_options();
    if (rest_.empty()) {
      text_.add("%!(NOVERB)");
      return false;
    }
    const DecodedRune verb = first_rune(rest_);
    rest_.remove_prefix(verb.width);
    cursor_.verb = verb.rune;
    if (verb.rune == '%') {
      text_.add('%');
      return false;
    }
    if (bad_index_) return complain("(BADINDEX)");
    if (cursor_.next >= operands_.size()) return complain("(MISSING)");
    if (verb.rune == 'v' || verb.rune == 'w') {
      options_.go_syntax = std::exchange(options_.sharp, false);
      options_.field_names = std::exchange(options_.plus, false);
    }
    ++cursor_.next;
    return true;
  }

 private:
  bool complain(std::string_view fault) {
    text_.add("%!");
    text_.add_rune(cursor_.verb);
    text_.add(fault);
    return false;
  }

  bool take(char wanted) {
    if (!rest_.starts_with(wanted)) return false;
    rest_.remove_prefix(1);
    return true;
  }

  bool take_flag(char letter, bool& flag) { return take(letter) && (flag = true); }

  void read_options() {
    while (take_flag('-', options_.minus) || take_flag('0', options_.zero) ||
           take_flag('+', options_.plus) || take_flag('#', options_.sharp) ||
           take_flag(' ', options_.space)) {
    }
    read_index();
    read_width();
    if (rest_.size() > 1 && take('.')) read_precision();
    if (!after_index_) read_index();
  }

  void read_index() {
    after_index_ = false;
    if (!rest_.starts_with('[')) return;
    cursor_.reordered = true;
    const size_t close = rest_.size() < 3 ? std::string_view::npos : rest_.find(']');
    std::string_view inside = rest_.substr(1, close == std::string_view::npos ? 0 : close - 1);
    rest_.remove_prefix(close == std::string_view::npos ? 1 : close + 1);
    const std::optional<int64_t> index = take_number(inside);
    after_index_ = index && inside.empty();
    if (after_index_ && *index >= 1 && static_cast<size_t>(*index) <= operands_.size()) {
      cursor_.next = static_cast<size_t>(*index - 1);
    } else {
      bad_index_ = true;
    }
  }

  void read_width() {
    std::optional<int64_t> width;
    if (take('*')) {
      width = take_operand();
      if (!width) text_.add("%!(BADWIDTH)");
      if (width && *width < 0) {
        options_.minus = true;
        options_.zero = false;
      }
    } else {
      width = take_number(rest_);
      bad_index_ |= after_index_ && width;
    }
    options_.has_width = width.has_value();
    options_.width = std::abs(width.value_or(0));
  }

  void read_precision() {
    bad_index_ |= after_index_;
    read_index();
    const int64_t precision =
        take('*') ? take_operand().value_or(-1) : take_number(rest_).value_or(0);
    if (precision < 0) return text_.add("%!(BADPREC)");
    options_.has_precision = true;
    options_.precision = precision;
  }

  // The number that a star stands for.
  std::optional<int64_t> take_operand() {
    after_index_ = false;
    if (cursor_.next >= operands_.size()) return std::nullopt;
    const runtime::Interface& operand = operands_[cursor_.next++];
    if (operand.type == nullptr || !is_integer(operand.type)) return std::nullopt;
    const auto number = static_cast<int64_t>(operand.word);
    const int64_t least = is_signed(operand.type) ? -kLargestNumber : 0;
    if (number < least || number > kLargestNumber) return std::nullopt;
    return number;
  }

  TextBuffer& text_;
  std::string_view& rest_;
  Operands operands_;
  Cursor& cursor_;
  Options& options_;
  bool after_index_ = false;  // An index was the last thing read.
  bool bad_index_ = false;
};

}  // namespace

bool next_verb(TextBuffer& text, std::string_view format, Operands operands, Cursor& cursor,
               Options& options) {
  std::string_view rest = format.substr(cursor.offset);
  bool found = false;
  while (!found && !rest.empty()) {
    const std::string_view literal = rest.substr(0, rest.find('%'));
    text.add(literal);
    rest.remove_prefix(literal.size());
    if (rest.empty()) break;
    rest.remove_prefix(1);
    found = Directive(text, rest, operands, cursor, options).read();
  }
  cursor.offset = format.size() - rest.size();
  return found;
}

}  // namespace minigo::stdlib
