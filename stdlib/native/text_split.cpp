// The natives of package strings that cut text into pieces, which share its memory.

#include <algorithm>

#include "stdlib/native/text.h"
#include "stdlib/native/text_search.h"
#include "vm/native.h"

namespace minigo::stdlib {
namespace {

using Strings = vm::Slice<runtime::String>;

// A negative limit, seen as unsigned, is as good as none.
Strings split(vm::NativeCall& call, std::string_view text, std::string_view separator,
              bool keep_separators, size_t limit) {
  if (limit == 0) return {};
  const size_t count = separator.empty() ? std::min(count_runes(text), limit)
                                         : count_text(text, separator, limit - 1) + 1;
  const Strings pieces = call.make_strings(count);
  size_t start = 0;
  for (size_t i = 0; i + 1 < count; ++i) {
    const size_t end = separator.empty() ? start + first_rune(text.substr(start)).width
                                         : find_text(text, separator, start);
    const size_t next = end + separator.size();
    pieces[i] = substring(text, start, keep_separators ? next : end);
    start = next;
  }
  if (count > 0) pieces[count - 1] = substring(text, start, text.size());
  return pieces;
}

// Takes the next word off the front of `text`. It is empty if none is left.
std::string_view take_field(std::string_view& text) {
  text.remove_prefix(find_rune(text, [](Rune rune) { return !is_space(rune); }));
  const std::string_view field = text.substr(0, find_rune(text, is_space));
  text.remove_prefix(field.size());
  return field;
}

Strings fields(vm::NativeCall& call, std::string_view text) {
  size_t count = 0;
  for (std::string_view rest = text; !take_field(rest).empty();) ++count;
  const Strings found = call.make_strings(count);
  for (runtime::String& field : found) field = runtime::String::of(take_field(text));
  return found;
}

}  // namespace

void bind_strings_splitting(vm::NativePackage& strings) {
  strings.bind<&split>("split");
  strings.bind<&fields>("Fields");
}

}  // namespace minigo::stdlib
