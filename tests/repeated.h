#pragma once

#include <fmt/core.h>

#include <string>
#include <string_view>

namespace minigo {

// `pattern` for each number below `count`, which is its {0}; {1} is the next number.
inline std::string repeated(int count, std::string_view pattern) {
  std::string text;
  for (int i = 0; i < count; ++i) text += fmt::format(fmt::runtime(pattern), i, i + 1);
  return text;
}

}  // namespace minigo
