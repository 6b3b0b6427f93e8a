#pragma once

#include <cstdio>
#include <string_view>

namespace minigo::cli {

// To standard output, at once.
inline void print_now(std::string_view text) {
  std::fwrite(text.data(), 1, text.size(), stdout);
  std::fflush(stdout);
}

}  // namespace minigo::cli
