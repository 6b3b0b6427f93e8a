// The value of -run: alternatives parted by |, each with an expression for each level of subtests,
// parted by /. Neither mark counts inside brackets or parentheses, or after a backslash.
#pragma once

#include <string>
#include <string_view>
#include <vector>

namespace minigo::tools {

struct RunAlternative {
  std::string top;    // For the names of top-level tests.
  std::string below;  // The rest, with its first slash.
};

inline std::vector<RunAlternative> split_run_pattern(std::string_view pattern) {
  std::vector<RunAlternative> alternatives(1);
  int brackets = 0, parentheses = 0;
  for (size_t i = 0; i < pattern.size(); ++i) {
    const char c = pattern[i];
    if (c == '[') ++brackets;
    if (c == ']' && brackets > 0) --brackets;
    if (brackets == 0) parentheses += static_cast<int>(c == '(') - static_cast<int>(c == ')');
    const bool is_outside = brackets == 0 && parentheses == 0;
    if (is_outside && c == '|') {
      alternatives.emplace_back();
      continue;
    }
    auto& [top, below] = alternatives.back();
    (!below.empty() || (is_outside && c == '/') ? below : top) +=
        pattern.substr(i, c == '\\' ? 2 : 1);
    if (c == '\\') ++i;
  }
  return alternatives;
}

}  // namespace minigo::tools
