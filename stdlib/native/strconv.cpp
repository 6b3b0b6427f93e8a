#include "stdlib/native/number_parsing.h"
#include "stdlib/native/text.h"
#include "vm/native.h"

namespace minigo::stdlib {
namespace {

using vm::Bytes;
using vm::NativeCall;

// Turns a function that adds to a TextBuffer into two natives.
template <auto kWrite, typename... Arguments>
struct IntegerWriter {
  static runtime::String text(NativeCall& call, Arguments... arguments) {
    TextBuffer buffer;
    kWrite(buffer, arguments...);
    return call.make_string(buffer.view());
  }
  static Bytes append(NativeCall& call, Bytes bytes, Arguments... arguments) {
    TextBuffer buffer;
    kWrite(buffer, arguments...);
    return call.append(bytes, buffer.view());
  }
};

void write_unsigned(TextBuffer& text, uint64_t value, int base) { add_unsigned(text, value, base); }

void write_float(TextBuffer& text, double value, char format, int64_t precision, int64_t bits) {
  add_float(text, value, {format, precision, bits == 32});
}

template <typename Content>
void write_quoted(TextBuffer& text, Content content, Repertoire repertoire) {
  add_quoted(text, content, repertoire);
}

}  // namespace

void bind_strconv(vm::NativePackage& strconv) {
  using Signed = IntegerWriter<add_signed, int64_t, int>;
  using Unsigned = IntegerWriter<write_unsigned, uint64_t, int>;
  using Float = IntegerWriter<write_float, double, char, int64_t, int64_t>;
  using QuotedString = IntegerWriter<write_quoted<std::string_view>, std::string_view, Repertoire>;
  using QuotedRune = IntegerWriter<write_quoted<Rune>, Rune, Repertoire>;
  strconv.bind<&Signed::text>("signedText");
  strconv.bind<&Signed::append>("appendSigned");
  strconv.bind<&Unsigned::text>("unsignedText");
  strconv.bind<&Unsigned::append>("appendUnsigned");
  strconv.bind<&Float::text>("floatText");
  strconv.bind<&Float::append>("appendFloat");
  strconv.bind<&QuotedString::text>("quoteString");
  strconv.bind<&QuotedRune::text>("quoteRune");
  strconv.bind<&shows>("shows");
  strconv.bind<&can_backquote>("canBackquote");
  strconv.bind<&parse_signed>("parseSigned");
  strconv.bind<&parse_unsigned>("parseUnsigned");
  strconv.bind("parseFloatPrefix", [](std::string_view text, int64_t bit_size) {
    return parse_float_prefix(text, bit_size == 32);
  });
}

}  // namespace minigo::stdlib
