// The natives of packages strings and bytes that build new text. A string that would not change is
// returned as it is.

#include <algorithm>
#include <bitset>

#include "stdlib/native/text.h"
#include "stdlib/native/text_search.h"
#include "vm/native.h"

namespace minigo::stdlib {
namespace {

using runtime::String;

// Fills a new array on the Go heap, whose size is known beforehand.
class Output {
 public:
  Output(vm::NativeCall& call, size_t size) : bytes_(call.make_slice(size)) {}

  // A racing write to the input can falsify the size. That garbles the text, and nothing else.
  void add(std::string_view text) {
    used_ += text.copy(reinterpret_cast<char*>(bytes_.data) + used_, bytes_.size() - used_);
  }
  vm::Bytes bytes() const { return bytes_; }
  String string() const { return String::of(bytes_.view()); }

 private:
  vm::Bytes bytes_;
  size_t used_ = 0;
};

template <typename Text>
Output join(vm::NativeCall& call, vm::Slice<Text> parts, Text separator) {
  size_t size = parts.size() == 0 ? 0 : (parts.size() - 1) * separator.view().size();
  for (const Text& part : parts) size += part.view().size();
  Output joined(call, size);
  for (size_t i = 0; i < parts.size(); ++i) {
    if (i > 0) joined.add(separator.view());
    joined.add(parts[i].view());
  }
  return joined;
}

String replace(vm::NativeCall& call, std::string_view text, std::string_view old,
               std::string_view replacement, size_t limit) {
  const size_t count = count_text(text, old, limit);
  if (count == 0) return String::of(text);
  Output replaced(call, text.size() - count * old.size() + count * replacement.size());
  for (size_t i = 0; i < count; ++i) {
    const size_t kept = old.empty() && i > 0 ? first_rune(text).width : find_text(text, old);
    replaced.add(text.substr(0, kept));
    replaced.add(replacement);
    text.remove_prefix(std::min(kept + old.size(), text.size()));
  }
  replaced.add(text);
  return replaced.string();
}

struct Replacement {
  String old, replacement;
};

// An empty old string matches between all bytes, but only once in each place.
String replace_pairs(vm::NativeCall& call, std::string_view text, vm::Slice<String> flat_pairs) {
  const std::span pairs(reinterpret_cast<const Replacement*>(flat_pairs.data),
                        flat_pairs.size() / 2);
  std::bitset<256> may_start;
  for (const Replacement& pair : pairs) {
    pair.old.length == 0 ? may_start.set() : may_start.set(static_cast<uint8_t>(pair.old.data[0]));
  }
  std::string replaced;
  size_t copied = 0;
  bool after_empty_match = false;
  for (size_t at = 0; at <= text.size();) {
    const std::string_view rest = text.substr(at);
    const auto matches = [&](const Replacement& pair) {
      return pair.old.length == 0 ? !after_empty_match : rest.starts_with(pair.old.view());
    };
    const bool possible = rest.empty() || may_start[static_cast<uint8_t>(rest.front())];
    const auto pair = possible ? std::find_if(pairs.begin(), pairs.end(), matches) : pairs.end();
    after_empty_match = pair != pairs.end() && pair->old.length == 0;
    if (pair == pairs.end()) {
      ++at;
      continue;
    }
    replaced.append(text, copied, at - copied).append(pair->replacement.view());
    copied = at += pair->old.view().size();
  }
  if (copied == 0 && replaced.empty()) return String::of(text);
  return call.make_string(replaced.append(text, copied));
}

String to_valid_utf8(vm::NativeCall& call, std::string_view text, std::string_view replacement) {
  if (is_well_formed(text)) return String::of(text);
  std::string valid;
  for (bool in_bad_run = false; !text.empty();) {
    const DecodedRune next = first_rune(text);
    if (!next.malformed()) {
      valid.append(text, 0, next.width);
    } else if (!in_bad_run) {
      valid.append(replacement);
    }
    in_bad_run = next.malformed();
    text.remove_prefix(next.width);
  }
  return call.make_string(valid);
}

// `kFirst` is the first of the 26 ASCII letters that `kMap` changes.
template <Rune (*kMap)(Rune), char kFirst>
String change_case(vm::NativeCall& call, std::string_view text) {
  if (ascii_prefix_length(text) == text.size()) {
    constexpr char kCaseBit = 'a' ^ 'A';
    const auto changes = [](char byte) { return byte >= kFirst && byte <= kFirst + ('z' - 'a'); };
    if (std::none_of(text.begin(), text.end(), changes)) return String::of(text);
    const vm::Bytes changed = call.make_slice(text.size());
    std::transform(text.begin(), text.end(), changed.begin(),
                   [&](char byte) { return changes(byte) ? byte ^ kCaseBit : byte; });
    return String::of(changed.view());
  }
  std::string changed;
  changed.reserve(text.size());
  while (!text.empty()) {
    const DecodedRune next = first_rune(text);
    push_rune(changed, kMap(next.rune));
    text.remove_prefix(next.width);
  }
  return call.make_string(changed);
}

}  // namespace

void bind_strings_rewriting(vm::NativePackage& strings) {
  strings.bind("Join", [](vm::NativeCall& call, vm::Slice<String> parts, String separator) {
    call.reads(parts.data, parts.size() * sizeof(String));
    return parts.size() == 1 ? parts[0] : join(call, parts, separator).string();
  });
  strings.bind<&replace>("Replace");
  strings.bind<&replace_pairs>("replacePairs");
  strings.bind<&to_valid_utf8>("ToValidUTF8");
  strings.bind<&change_case<to_upper, 'a'>>("ToUpper");
  strings.bind<&change_case<to_lower, 'A'>>("ToLower");
  strings.bind<&change_case<to_title, 'a'>>("ToTitle");
}

void bind_bytes_rewriting(vm::NativePackage& bytes) {
  bytes.bind("Join", [](vm::NativeCall& call, vm::Slice<vm::Bytes> parts, vm::Bytes separator) {
    return join(call, parts, separator).bytes();
  });
}

}  // namespace minigo::stdlib
