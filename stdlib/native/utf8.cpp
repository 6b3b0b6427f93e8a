#include "stdlib/native/text.h"
#include "vm/native.h"

namespace minigo::stdlib {
namespace {

using RuneAndWidth = std::pair<Rune, size_t>;

template <typename Text, DecodedRune (*kDecode)(std::string_view)>
RuneAndWidth decode(Text text) {
  const DecodedRune decoded = kDecode(text.view());
  return {decoded.rune, decoded.width};
}

// Text is incomplete if some continuation bytes would make a rune of it. The second byte of every
// form may be the lowest or the highest continuation byte, so trying those two is enough.
bool starts_with_full_rune(std::string_view text) {
  if (text.empty()) return false;
  if (text.size() >= kMaxRuneWidth || !first_rune(text).malformed()) return true;
  for (const char filler : {'\x80', '\xBF'}) {
    if (!first_rune(std::string(text).append(kMaxRuneWidth, filler)).malformed()) return false;
  }
  return true;
}

std::pair<uint32_t, size_t> pack(Rune rune) {
  char encoding[kMaxRuneWidth] = {};
  const size_t width = write_rune(rune, encoding);
  return {vm::read_slots<uint32_t>(encoding), width};
}

}  // namespace

void bind_utf8(vm::NativePackage& utf8) {
  utf8.bind<&decode<vm::Bytes, first_rune>>("DecodeRune");
  utf8.bind<&decode<runtime::String, first_rune>>("DecodeRuneInString");
  utf8.bind<&decode<vm::Bytes, last_rune>>("DecodeLastRune");
  utf8.bind<&decode<runtime::String, last_rune>>("DecodeLastRuneInString");
  utf8.bind("FullRune", [](vm::Bytes text) { return starts_with_full_rune(text.view()); });
  utf8.bind<&starts_with_full_rune>("FullRuneInString");
  utf8.bind("RuneCount", [](vm::Bytes text) { return count_runes(text.view()); });
  utf8.bind<&count_runes>("RuneCountInString");
  utf8.bind("Valid", [](vm::Bytes text) { return is_well_formed(text.view()); });
  utf8.bind<&is_well_formed>("ValidString");
  utf8.bind<&has_encoding>("ValidRune");
  utf8.bind("RuneLen", [](Rune rune) {
    return has_encoding(rune) ? static_cast<int64_t>(pack(rune).second) : -1;
  });
  utf8.bind<&pack>("pack");
}

}  // namespace minigo::stdlib
