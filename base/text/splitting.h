// Cuts text into parts, which view it, and joins parts into text.
#pragma once

#include <algorithm>
#include <string>
#include <string_view>
#include <utility>
#include <vector>

namespace minigo::base {

// What comes before the first `separator` and after it. All comes before one that is missing.
inline std::pair<std::string_view, std::string_view> cut(std::string_view text,
                                                         std::string_view separator) {
  const size_t at = std::min(text.find(separator), text.size());
  return {text.substr(0, at), text.substr(std::min(at + separator.size(), text.size()))};
}

// One part more than there are separators.
inline std::vector<std::string_view> split(std::string_view text, char separator) {
  std::vector<std::string_view> parts;
  for (size_t start = 0; start <= text.size();) {
    const size_t end = std::min(text.find(separator, start), text.size());
    parts.push_back(text.substr(start, end - start));
    start = end + 1;
  }
  return parts;
}

// The runs of characters that are not `separators`.
inline std::vector<std::string_view> fields(std::string_view text,
                                            std::string_view separators = " \t\r\n") {
  std::vector<std::string_view> parts;
  for (size_t start = text.find_first_not_of(separators); start != std::string_view::npos;) {
    const size_t end = std::min(text.find_first_of(separators, start), text.size());
    parts.push_back(text.substr(start, end - start));
    start = text.find_first_not_of(separators, end);
  }
  return parts;
}

template <typename Parts>
std::string join(const Parts& parts, std::string_view separator) {
  std::string text;
  std::string_view before;
  for (const auto& part : parts) text.append(std::exchange(before, separator)).append(part);
  return text;
}

}  // namespace minigo::base
