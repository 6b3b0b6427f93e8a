// The natives that packages strings and bytes have in common: they search text, and return parts
// of it. `Text` is a Go string or a []byte.

#include "stdlib/native/text_search.h"

#include <algorithm>

#include "stdlib/native/text.h"
#include "vm/native.h"

namespace minigo::stdlib {

size_t find_text(std::string_view text, std::string_view wanted, size_t from) {
  if (wanted.empty()) return from;
  if (wanted.size() == 1) return text.find(wanted.front(), from);
  if (text.size() - from < wanted.size()) return kNotFound;
  // Unlike string_view::find, this is linear however repetitive the text.
  const void* found = memmem(text.data() + from, text.size() - from, wanted.data(), wanted.size());
  return found == nullptr ? kNotFound
                          : static_cast<size_t>(static_cast<const char*>(found) - text.data());
}

size_t count_text(std::string_view text, std::string_view wanted, size_t limit) {
  if (wanted.empty()) return std::min(count_runes(text) + 1, limit);
  if (wanted.size() == 1 && limit >= text.size()) {
    return static_cast<size_t>(std::count(text.begin(), text.end(), wanted.front()));
  }
  size_t count = 0;
  for (size_t from = 0; count < limit; ++count, from += wanted.size()) {
    from = find_text(text, wanted, from);
    if (from == kNotFound) break;
  }
  return count;
}

namespace {

using runtime::String;

vm::Bytes part(vm::Bytes bytes, size_t from, size_t to) {
  const int64_t capacity = bytes.capacity - static_cast<int64_t>(from);
  return {bytes.data + (capacity > 0 ? from : 0), static_cast<int64_t>(to - from), capacity};
}

String part(String text, size_t from, size_t to) { return substring(text.view(), from, to); }

template <typename Text>
Text rest(Text text, size_t from) {
  return part(text, from, text.view().size());
}

size_t or_not_found(size_t offset, std::string_view text) {
  return offset == text.size() ? kNotFound : offset;
}

size_t index_rune(std::string_view text, Rune wanted) {
  if (wanted >= 0 && wanted < kRuneSelf) return text.find(static_cast<char>(wanted));
  if (wanted == kRuneError) {
    return or_not_found(find_rune(text, [](Rune rune) { return rune == kRuneError; }), text);
  }
  if (!has_encoding(wanted)) return kNotFound;
  char encoding[kMaxRuneWidth];
  return find_text(text, {encoding, write_rune(wanted, encoding)});
}

auto among(std::string_view set) {
  return [set](Rune rune) { return index_rune(set, rune) != kNotFound; };
}

auto outside(std::string_view set) {
  return [set](Rune rune) { return index_rune(set, rune) == kNotFound; };
}

size_t index_any(std::string_view text, std::string_view set) {
  return or_not_found(find_rune(text, among(set)), text);
}

size_t last_index_any(std::string_view text, std::string_view set) {
  const size_t end = find_last_rune_end(text, among(set));
  return end == 0 ? kNotFound : end - last_rune(text.substr(0, end)).width;
}

bool equal_fold(std::string_view left, std::string_view right) {
  while (!left.empty() && !right.empty()) {
    const DecodedRune first = first_rune(left);
    const DecodedRune second = first_rune(right);
    if (first.rune != second.rune && fold_case(first.rune) != fold_case(second.rune)) return false;
    left.remove_prefix(first.width);
    right.remove_prefix(second.width);
  }
  return left.empty() && right.empty();
}

// Nothing but space leaves the zero value, which for a slice is nil.
template <typename Text>
Text trim_space(Text text) {
  const auto visible = [](Rune rune) { return !is_space(rune); };
  const size_t end = find_last_rune_end(text.view(), visible);
  return end == 0 ? Text{} : part(text, find_rune(text.view(), visible), end);
}

template <typename Text>
std::tuple<Text, Text, bool> cut(Text text, Text separator) {
  const size_t at = find_text(text.view(), separator.view());
  if (at == kNotFound) return {text, Text{}, false};
  return {part(text, 0, at), rest(text, at + separator.view().size()), true};
}

template <typename Text>
std::pair<Text, bool> cut_prefix(Text text, Text prefix) {
  if (!text.view().starts_with(prefix.view())) return {text, false};
  return {rest(text, prefix.view().size()), true};
}

template <typename Text>
std::pair<Text, bool> cut_suffix(Text text, Text suffix) {
  if (!text.view().ends_with(suffix.view())) return {text, false};
  return {part(text, 0, text.view().size() - suffix.view().size()), true};
}

template <typename Text>
void bind_searches(vm::NativePackage& package) {
  using View = std::string_view;
  package.bind("Compare",
               [](Text a, Text b) { return std::clamp(a.view().compare(b.view()), -1, 1); });
  package.bind("EqualFold", [](Text a, Text b) { return equal_fold(a.view(), b.view()); });
  package.bind("HasPrefix",
               [](Text s, Text prefix) { return s.view().starts_with(prefix.view()); });
  package.bind("HasSuffix", [](Text s, Text suffix) { return s.view().ends_with(suffix.view()); });
  package.bind("Contains",
               [](Text s, Text t) { return find_text(s.view(), t.view()) != kNotFound; });
  package.bind("ContainsAny",
               [](Text s, View set) { return index_any(s.view(), set) != kNotFound; });
  package.bind("ContainsRune", [](Text s, Rune r) { return index_rune(s.view(), r) != kNotFound; });
  package.bind("Count", [](Text s, Text t) { return count_text(s.view(), t.view(), SIZE_MAX); });
  package.bind("Index", [](Text s, Text t) { return find_text(s.view(), t.view()); });
  package.bind("IndexByte", [](Text s, char byte) { return s.view().find(byte); });
  package.bind("IndexRune", [](Text s, Rune rune) { return index_rune(s.view(), rune); });
  package.bind("IndexAny", [](Text s, View set) { return index_any(s.view(), set); });
  package.bind("LastIndex", [](Text s, Text t) { return s.view().rfind(t.view()); });
  package.bind("LastIndexByte", [](Text s, char byte) { return s.view().rfind(byte); });
  package.bind("LastIndexAny", [](Text s, View set) { return last_index_any(s.view(), set); });
  package.bind("TrimPrefix", [](Text s, Text prefix) { return cut_prefix(s, prefix).first; });
  package.bind("TrimSuffix", [](Text s, Text suffix) { return cut_suffix(s, suffix).first; });
  package.bind<&trim_space<Text>>("TrimSpace");
  package.bind<&cut<Text>>("Cut");
  package.bind<&cut_prefix<Text>>("CutPrefix");
  package.bind<&cut_suffix<Text>>("CutSuffix");
}

String trim_left(String text, std::string_view set) {
  return rest(text, find_rune(text.view(), outside(set)));
}

String trim_right(String text, std::string_view set) {
  return part(text, 0, find_last_rune_end(text.view(), outside(set)));
}

std::tuple<size_t, size_t, size_t> first_word(vm::Bytes bytes) {
  const std::string_view text = bytes.view();
  const size_t start = find_rune(text, [](Rune rune) { return !is_space(rune); });
  const size_t end = start + find_rune(text.substr(start), is_space);
  return {start, end, end + first_rune(text.substr(end)).width};
}

}  // namespace

void bind_strings_searches(vm::NativePackage& strings) {
  bind_searches<String>(strings);
  strings.bind<&trim_left>("TrimLeft");
  strings.bind<&trim_right>("TrimRight");
  strings.bind("Trim",
               [](String s, std::string_view set) { return trim_left(trim_right(s, set), set); });
}

void bind_bytes_searches(vm::NativePackage& bytes) {
  bind_searches<vm::Bytes>(bytes);
  bytes.bind("Equal", [](vm::Bytes a, vm::Bytes b) { return a.view() == b.view(); });
}

void bind_text_views(vm::NativePackage& text) {
  text.bind<&first_word>("FirstWord");
  text.bind("View", [](vm::Bytes bytes) { return String::of(bytes.view()); });
  text.bind("Bytes", [](String string) {
    return vm::Slice<const char>{string.data, string.length, string.length};
  });
}

}  // namespace minigo::stdlib
