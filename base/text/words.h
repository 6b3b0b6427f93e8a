// Small operations on ASCII words and blanks.
#pragma once

#include <algorithm>
#include <cstdint>
#include <string>
#include <string_view>
#include <vector>

namespace minigo::base {

inline constexpr std::string_view kBlanks = " \t\r\n";

inline std::string_view trim_start(std::string_view text, std::string_view blanks = kBlanks) {
  return text.substr(std::min(text.find_first_not_of(blanks), text.size()));
}
inline std::string_view trim_end(std::string_view text) {
  return text.substr(0, text.find_last_not_of(kBlanks) + 1);
}
inline std::string_view trim(std::string_view text) { return trim_end(trim_start(text)); }

inline std::vector<std::string_view> split_words(std::string_view text) {
  std::vector<std::string_view> words;
  while (!(text = trim_start(text)).empty()) {
    words.push_back(text.substr(0, text.find_first_of(kBlanks)));
    text.remove_prefix(words.back().size());
  }
  return words;
}

// "1 run", "2 runs".
inline std::string counted(uint64_t count, std::string_view noun) {
  return std::to_string(count).append(" ").append(noun).append(count == 1 ? "" : "s");
}

// The value of a digit or of a letter in either case, or else kNoDigit.
inline constexpr int kNoDigit = 36;
inline int digit_value(char c) {
  if (c >= '0' && c <= '9') return c - '0';
  const int letter = (c | 0x20) - 'a';
  return letter >= 0 && letter < 26 ? letter + 10 : kNoDigit;
}

}  // namespace minigo::base
