// Searching and slicing text by Go's rules, for the natives that split or rewrite it.
#pragma once

#include <cstddef>
#include <string_view>

#include "runtime/memory/values.h"

namespace minigo::stdlib {

// Go sees it as -1.
inline constexpr size_t kNotFound = std::string_view::npos;

// `from` is at most the text's size.
size_t find_text(std::string_view text, std::string_view wanted, size_t from = 0);

// Counts up to `limit` occurrences that do not overlap. The empty text occurs around every rune.
size_t count_text(std::string_view text, std::string_view wanted, size_t limit);

// An empty result stays at the start, because a pointer past the end would be into another object.
inline runtime::String substring(std::string_view text, size_t from, size_t to) {
  return runtime::String::of({text.data() + (from < to ? from : 0), to - from});
}

}  // namespace minigo::stdlib
