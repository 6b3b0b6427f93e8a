#include "stdlib/native/json_reading.h"

#include "stdlib/native/json_syntax.h"
#include "stdlib/native/number_parsing.h"
#include "vm/native.h"

namespace minigo::stdlib {
namespace {

using runtime::Kind;
using vm::NativeCall;

// The code unit of the \u escape that `text` begins with, or -1.
Rune code_unit(std::string_view text) {
  if (!text.starts_with("\\u")) return -1;
  return static_cast<Rune>(parse_unsigned(text.substr(2, 4), 16, 16).value);
}

// Returns the length of the escape, which is two of them for a surrogate pair.
size_t add_escape(TextBuffer& content, std::string_view text) {
  const Rune unit = code_unit(text);
  if (unit < 0) {
    const char letter = text.size() > 1 ? text[1] : '\\';
    const size_t index = std::string_view("bfnrt").find(letter);
    content.add(index == std::string_view::npos ? letter : "\b\f\n\r\t"[index]);
    return 2;
  }
  const Rune low = unit >> 10 == 0xD800 >> 10 && text.size() > 6 ? code_unit(text.substr(6)) : -1;
  const bool paired = low >> 10 == 0xDC00 >> 10;
  content.add_rune(paired ? 0x10000 + ((unit & 0x3FF) << 10) + (low & 0x3FF) : unit);
  return paired ? 12 : 6;
}

// Mirrors `reader` in package json.
struct Reader {
  vm::Bytes data;
  size_t offset;

  // The next token's first byte. Commas and colons say nothing in valid text.
  char peek() {
    for (; offset < data.size(); ++offset) {
      const auto c = static_cast<char>(data[offset]);
      if (!is_json_space(c) && c != ',' && c != ':') return c;
    }
    return '\0';
  }

  std::string_view take() {
    peek();
    const std::string_view rest = data.view().substr(std::min(offset, data.size()));
    const std::string_view value = rest.substr(0, json_value_length(rest));
    offset += value.size();
    return value;
  }
};

bool same_but_for_case(std::string_view a, std::string_view b) {
  while (!a.empty() && !b.empty()) {
    const DecodedRune x = first_rune(a), y = first_rune(b);
    if (x.rune != y.rune && fold_case(x.rune) != fold_case(y.rune)) return false;
    a.remove_prefix(x.width);
    b.remove_prefix(y.width);
  }
  return a.empty() && b.empty();
}

constexpr int64_t kEndOfObject = -2, kUnknownKey = -1;

// An unknown key is left unread. Keys tend to come in order, so the search starts at `likely`.
int64_t take_key(Reader& reader, vm::Slice<runtime::String> names, size_t likely) {
  if (reader.peek() != '"') {
    ++reader.offset;
    return kEndOfObject;
  }
  const size_t start = reader.offset;
  TextBuffer spare;
  const std::string_view key = json_unquote(reader.take(), spare);
  for (size_t i = likely; i < likely + names.size(); ++i) {
    const size_t index = i < names.size() ? i : i - names.size();
    if (names[index].view() == key) return static_cast<int64_t>(index);
  }
  for (int64_t i = 0; i < names.length; ++i) {
    if (same_but_for_case(names.data[i].view(), key)) return i;
  }
  reader.offset = start;
  return kUnknownKey;
}

template <typename Value>
bool store(void* address, const Value& value, size_t size = sizeof(Value)) {
  std::memcpy(address, &value, size);
  return true;
}

bool store_number(std::string_view text, const runtime::Type& type, void* address) {
  const auto bits = static_cast<int64_t>(8 * type.size);
  if (is_signed(&type)) {
    const auto [value, verdict] = parse_signed(text, 10, bits);
    return verdict == ParseVerdict::Parsed && store(address, value, type.size);
  }
  if (is_unsigned(&type)) {
    const auto [value, verdict] = parse_unsigned(text, 10, bits);
    return verdict == ParseVerdict::Parsed && store(address, value, type.size);
  }
  if (!is_float(&type)) return false;
  const FloatPrefix number = parse_float_prefix(text, bits == 32);
  if (number.verdict != ParseVerdict::Parsed || number.length != text.size()) return false;
  return bits == 32 ? store(address, static_cast<float>(number.value))
                    : store(address, number.value);
}

runtime::String unquote(NativeCall& call, std::string_view literal) {
  TextBuffer spare;
  return call.make_string(json_unquote(literal, spare));
}

// Reads nothing unless the next value suits the boolean, number or string at `address`.
bool take_scalar(NativeCall& call, Reader& reader, const runtime::Type& type, void* address) {
  const char first = reader.peek();
  const size_t start = reader.offset;
  if (first != 'n') call.writes(address, type.size);  // Null leaves a scalar as it is.
  if (first == '"')
    return type.kind == Kind::String && store(address, unquote(call, reader.take()));
  if (first == 't' || first == 'f')
    return type.kind == Kind::Bool && store(address, reader.take() == "true");
  if (first != '-' && digit_value(first) >= 10) return false;
  if (store_number(reader.take(), type, address)) return true;
  reader.offset = start;
  return false;
}

struct Verdict {
  JsonChecker::Status status;
  size_t offset;
  runtime::String complaint;
};

Verdict check_document(NativeCall& call, vm::Bytes data) {
  JsonChecker checker;
  const JsonChecker::Status status = checker.check_document(data.view());
  if (status == JsonChecker::Status::Complete) return {status, checker.offset(), {}};
  return {status, checker.offset(), call.make_string(checker.complaint(data.view()))};
}

Verdict check_stream(NativeCall& call, JsonChecker& checker, vm::Bytes data, bool last) {
  static_assert(sizeof checker == 162 * sizeof(uint64_t), "package json mirrors the size");
  const JsonChecker::Status status = checker.check(data.view(), last);
  if (status != JsonChecker::Status::Invalid) return {status, checker.offset(), {}};
  return {status, checker.offset(), call.make_string(checker.complaint(data.view()))};
}

}  // namespace

size_t json_string_length(std::string_view text) {
  size_t end = 1;
  while (end < text.size() && text[end] != '"') end += text[end] == '\\' ? 2 : 1;
  return std::min(end + 1, text.size());
}

size_t json_value_length(std::string_view text) {
  if (text.starts_with('"')) return json_string_length(text);
  size_t end = 0;
  for (size_t depth = 0; end < text.size(); ++end) {
    const char c = text[end];
    if (c == '"') {
      end += json_string_length(text.substr(end)) - 1;
    } else if (c == '[' || c == '{') {
      ++depth;
    } else if (c == ']' || c == '}') {
      if (depth <= 1) return end + depth;
      --depth;
    } else if (depth == 0 && (c == ',' || is_json_space(c))) {
      break;
    }
  }
  return end;
}

std::string_view json_unquote(std::string_view literal, TextBuffer& spare) {
  if (literal.size() < 2) return {};
  std::string_view rest = literal.substr(1, literal.size() - 2);
  if (std::all_of(rest.begin(), rest.end(), [](char c) { return is_ascii(c) && c != '\\'; }))
    return rest;
  while (!rest.empty()) {
    const DecodedRune next = first_rune(rest);
    if (next.rune != '\\') spare.add_rune(next.rune);
    const size_t width = next.rune == '\\' ? add_escape(spare, rest) : next.width;
    rest.remove_prefix(std::min(width, rest.size()));
  }
  return spare.view();
}

void bind_json_reading(vm::NativePackage& json) {
  json.bind<&check_document>("checkDocument");
  json.bind<&check_stream>("checker.check");
  json.bind("reader.peek", [](Reader& reader) { return static_cast<uint8_t>(reader.peek()); });
  json.bind("reader.take", [](Reader& reader) {
    const auto length = static_cast<int64_t>(reader.take().size());
    return vm::Bytes{reader.data.data + reader.offset - length, length, length};
  });
  json.bind("reader.takeString",
            [](NativeCall& call, Reader& reader) { return unquote(call, reader.take()); });
  json.bind<&take_key>("reader.takeKey");
  json.bind<&take_scalar>("reader.takeScalar");
  json.bind<&store_number>("storeNumber");
}

}  // namespace minigo::stdlib
