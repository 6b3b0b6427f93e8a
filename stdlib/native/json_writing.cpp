// Writing JSON scalars, and respacing valid JSON text.
#include <cmath>

#include "stdlib/native/json_reading.h"
#include "stdlib/native/json_syntax.h"
#include "stdlib/native/text.h"
#include "vm/native.h"

namespace minigo::stdlib {
namespace {

using runtime::Kind;
using vm::Bytes;
using vm::NativeCall;

bool is_markup(Rune rune) { return rune == '<' || rune == '>' || rune == '&'; }

// JavaScript ends a line at these two, even inside a string.
bool is_line_break(Rune rune) { return rune == 0x2028 || rune == 0x2029; }

void add_unicode_escape(TextBuffer& text, Rune rune) {
  text.add("\\u");
  add_unsigned(text, static_cast<uint64_t>(rune), 16, 4);
}

void add_string(TextBuffer& text, std::string_view content, bool escape_html) {
  const auto is_special = [escape_html](Rune rune) {
    return rune < ' ' || rune == '"' || rune == '\\' || (escape_html && is_markup(rune)) ||
           rune == kRuneError || is_line_break(rune);
  };
  text.add('"');
  for (;;) {
    const size_t ordinary = find_rune(content, is_special);
    text.add(content.substr(0, ordinary));
    content.remove_prefix(ordinary);
    if (content.empty()) break;
    const DecodedRune special = first_rune(content);
    if (const size_t index = std::string_view("\"\\\b\f\n\r\t").find(content[0]);
        index != std::string_view::npos) {
      text.add('\\');
      text.add("\"\\bfnrt"[index]);
    } else if (special.rune == kRuneError && !special.malformed()) {
      text.add_rune(kRuneError);
    } else {
      add_unicode_escape(text, special.rune);
    }
    content.remove_prefix(special.width);
  }
  text.add('"');
}

// As JavaScript writes numbers.
template <typename Float>
bool add_number(TextBuffer& text, Float value) {
  if (!std::isfinite(value)) return false;
  const Float magnitude = std::fabs(value);
  const bool extreme =
      value != 0 && (magnitude < static_cast<Float>(1e-6) || magnitude >= static_cast<Float>(1e21));
  add_float(text, value, {extreme ? 'e' : 'f', -1, sizeof(Float) == sizeof(float)});
  if (extreme && text.view().substr(text.size() - 4, 3) == "e-0") {
    const char digit = text.view().back();
    text.truncate(text.size() - 2);
    text.add(digit);
  }
  return true;
}

// Mirrors `writer` in package json.
struct Writer {
  Bytes out;
  bool escape_html;
};

// False for a number that JSON cannot spell.
bool write_scalar(NativeCall& call, Writer& writer, std::string_view before,
                  const runtime::Type& type, const void* address) {
  TextBuffer text;
  text.add(before);
  call.reads(address, type.size);
  if (type.kind == Kind::String) {
    add_string(text, vm::read_slots<runtime::String>(address).view(), writer.escape_html);
  } else if (type.kind == Kind::Bool) {
    text.add(vm::read_slots<bool>(address) ? "true" : "false");
  } else if (is_signed(&type)) {
    add_signed(text, static_cast<int64_t>(runtime::direct_word(&type, address)));
  } else if (is_unsigned(&type)) {
    add_unsigned(text, runtime::direct_word(&type, address));
  } else if (!(type.kind == Kind::Float32 ? add_number(text, vm::read_slots<float>(address))
                                          : add_number(text, vm::read_slots<double>(address)))) {
    return false;
  }
  writer.out = call.append(writer.out, text.view());
  return true;
}

void add_escaping_html(TextBuffer& text, std::string_view source) {
  while (!source.empty()) {
    const DecodedRune next = first_rune(source);
    if (is_markup(next.rune) || is_line_break(next.rune)) {
      add_unicode_escape(text, next.rune);
    } else {
      text.add(source.substr(0, next.width));
    }
    source.remove_prefix(next.width);
  }
}

// Takes a string literal or one other byte, after any spaces. Empty at the end.
std::string_view take_piece(std::string_view& source) {
  while (!source.empty() && is_json_space(source[0])) source.remove_prefix(1);
  const std::string_view piece =
      source.substr(0, source.starts_with('"') ? json_string_length(source) : 1);
  source.remove_prefix(piece.size());
  return piece;
}

Bytes append_compact(NativeCall& call, Bytes bytes, Bytes valid, bool escape_html) {
  TextBuffer text;
  for (std::string_view source = valid.view(); !source.empty();) {
    const std::string_view piece = take_piece(source);
    if (escape_html) {
      add_escaping_html(text, piece);
    } else {
      text.add(piece);
    }
  }
  return call.append(bytes, text.view());
}

Bytes append_indented(NativeCall& call, Bytes bytes, Bytes valid, std::string_view prefix,
                      std::string_view indent) {
  TextBuffer text;
  const size_t end = valid.view().find_last_not_of(" \t\r\n") + 1;
  size_t depth = 0;
  char previous = '\0';
  for (std::string_view source = valid.view().substr(0, end); !source.empty();) {
    const std::string_view piece = take_piece(source);
    const bool opened = previous == '[' || previous == '{';
    const bool closing = piece == "]" || piece == "}";
    depth += (opened ? 1 : 0) - (closing ? 1 : 0);
    if (opened != closing || previous == ',') {
      text.add('\n');
      text.add(prefix);
      for (size_t level = 0; level < depth; ++level) text.add(indent);
    }
    text.add(piece == ":" ? ": " : piece);
    previous = piece[0];
  }
  text.add(valid.view().substr(end));
  return call.append(bytes, text.view());
}

// Mirrors `member` in package json.
struct Member {
  runtime::String name;
  void* value;
};

}  // namespace

void bind_json_writing(vm::NativePackage& json) {
  json.bind<&write_scalar>("writer.scalar");
  json.bind("appendString",
            [](NativeCall& call, Bytes bytes, std::string_view content, bool escape_html) {
              TextBuffer text;
              add_string(text, content, escape_html);
              return call.append(bytes, text.view());
            });
  json.bind<&append_compact>("appendCompact");
  json.bind<&append_indented>("appendIndented");
  json.bind("appendEscapingHTML", [](NativeCall& call, Bytes bytes, Bytes source) {
    TextBuffer text;
    add_escaping_html(text, source.view());
    return call.append(bytes, text.view());
  });
  json.bind("sortMembers", [](vm::Slice<Member> members) {
    std::sort(members.begin(), members.end(),
              [](const Member& a, const Member& b) { return a.name.view() < b.name.view(); });
  });
}

}  // namespace minigo::stdlib
