#include "stdlib/native/json_syntax.h"

#include "stdlib/native/number_parsing.h"
#include "stdlib/native/text.h"

namespace minigo::stdlib {

using Status = JsonChecker::Status;

Status JsonChecker::check(std::string_view text, bool last) {
  while (wanted_ != Wanted::Separator || depth_ > 0) {
    while (offset_ < text.size() && is_json_space(text[offset_]) && wanted_ != Wanted::RestOfKey &&
           wanted_ != Wanted::RestOfString) {
      ++offset_;
    }
    if (offset_ == text.size()) return Status::Incomplete;
    if (const Status status = step(text, last); status != Status::Complete) return status;
  }
  return Status::Complete;
}

Status JsonChecker::check_document(std::string_view text) {
  if (const Status status = check(text, true); status != Status::Complete) return status;
  while (offset_ < text.size() && is_json_space(text[offset_])) ++offset_;
  return offset_ == text.size() ? Status::Complete : reject("after top-level value");
}

std::string JsonChecker::complaint(std::string_view text) const {
  if (context_ == nullptr) return "unexpected end of JSON input";
  TextBuffer message;
  message.add("invalid character ");
  // A token that the end of the text cuts short is reported as if a space had.
  add_quoted(message, offset_ < text.size() ? static_cast<uint8_t>(text[offset_]) : Rune{' '},
             Repertoire::Printable);
  message.add(expected_letter_ != 0 ? " in literal " : " ");
  message.add(context_);
  if (expected_letter_ != 0) {
    message.add(" (expecting '");
    message.add(static_cast<char>(expected_letter_));
    message.add("')");
  }
  return std::string(message.view());
}

inline Status JsonChecker::step(std::string_view text, bool last) {
  const char c = text[offset_];
  switch (wanted_) {
    case Wanted::FirstElement:
      return c == ']' ? close() : value(text, last);
    case Wanted::Value:
      return value(text, last);
    case Wanted::FirstKey:
      if (c == '}') return close();
      [[fallthrough]];
    case Wanted::Key:
      return c == '"' ? take(Wanted::RestOfKey)
                      : reject("looking for beginning of object key string");
    case Wanted::Colon:
      return c == ':' ? take(Wanted::Value) : reject("after object key");
    case Wanted::Separator:
      return separator(c);
    default:
      return rest_of_string(text, last);
  }
}

Status JsonChecker::value(std::string_view text, bool last) {
  switch (const char c = text[offset_]) {
    case '"':
      return take(Wanted::RestOfString);
    case '{':
    case '[':
      return open(c == '{');
    case 't':
      return word(text, "true", last);
    case 'f':
      return word(text, "false", last);
    case 'n':
      return word(text, "null", last);
    default:
      return c == '-' || digit_value(c) < 10 ? number(text, last)
                                             : reject("looking for beginning of value");
  }
}

Status JsonChecker::open(bool object) {
  if (depth_ == kDeepest) return reject("exceeded max depth");
  const uint64_t bit = uint64_t{1} << (depth_ % 64);
  uint64_t& bits = nesting_[depth_++ / 64];
  bits = object ? bits | bit : bits & ~bit;
  return take(object ? Wanted::FirstKey : Wanted::FirstElement);
}

Status JsonChecker::close() {
  --depth_;
  return take(Wanted::Separator);
}

Status JsonChecker::separator(char c) {
  const bool object = in_object();
  if (c == ',') return take(object ? Wanted::Key : Wanted::Value);
  if (c == (object ? '}' : ']')) return close();
  return reject(object ? "after object key:value pair" : "after array element");
}

Status JsonChecker::rest_of_string(std::string_view text, bool last) {
  for (size_t i = offset_; i < text.size(); ++i) {
    const auto c = static_cast<uint8_t>(text[i]);
    if (c >= ' ' && c != '"' && c != '\\') continue;
    offset_ = i;
    if (c == '"') return take(wanted_ == Wanted::RestOfKey ? Wanted::Colon : Wanted::Separator);
    if (c != '\\') return reject("in string literal");
    if (++i == text.size() ||
        std::string_view("\"\\/bfnrtu").find(text[i]) == std::string_view::npos) {
      return reject_inside(text, i, "in string escape code", last);
    }
    for (int digits = text[i] == 'u' ? 4 : 0; digits > 0; --digits) {
      if (++i == text.size() || digit_value(text[i]) >= 16) {
        return reject_inside(text, i, "in \\u hexadecimal character escape", last);
      }
    }
  }
  offset_ = text.size();
  return Status::Incomplete;
}

Status JsonChecker::number(std::string_view text, bool last) {
  size_t end = offset_;
  const auto accept = [&](char one, char other) {
    const bool found = end < text.size() && (text[end] == one || text[end] == other);
    end += found ? 1 : 0;
    return found;
  };
  const auto accept_digits = [&] {
    const size_t start = end;
    while (end < text.size() && text[end] >= '0' && text[end] <= '9') ++end;
    return end > start;
  };
  accept('-', '-');
  if (!accept('0', '0') && !accept_digits())
    return reject_inside(text, end, "in numeric literal", last);
  if (accept('.', '.') && !accept_digits()) {
    return reject_inside(text, end, "after decimal point in numeric literal", last);
  }
  if (accept('e', 'E')) {
    accept('+', '-');
    if (!accept_digits()) return reject_inside(text, end, "in exponent of numeric literal", last);
  }
  if (end == text.size() && !last) return Status::Incomplete;
  offset_ = end - 1;
  return take(Wanted::Separator);
}

Status JsonChecker::word(std::string_view text, std::string_view spelling, bool last) {
  for (size_t i = 1; i < spelling.size(); ++i) {
    if (offset_ + i < text.size() && text[offset_ + i] == spelling[i]) continue;
    const Status status = reject_inside(text, offset_ + i, spelling.data(), last);
    if (status == Status::Invalid) expected_letter_ = static_cast<uint8_t>(spelling[i]);
    return status;
  }
  offset_ += spelling.size() - 1;
  return take(Wanted::Separator);
}

Status JsonChecker::take(Wanted next) {
  ++offset_;
  wanted_ = next;
  return Status::Complete;
}

Status JsonChecker::reject(const char* context) {
  context_ = context;
  return Status::Invalid;
}

// A token that more text may yet complete is read again from its start.
Status JsonChecker::reject_inside(std::string_view text, size_t offset, const char* context,
                                  bool last) {
  if (offset == text.size() && !last) return Status::Incomplete;
  offset_ = offset;
  return reject(context);
}

}  // namespace minigo::stdlib
