#include "cli/flag_values.h"

#include <fmt/core.h>

#include <CLI/Error.hpp>
#include <algorithm>
#include <charconv>
#include <map>

namespace minigo::cli {

uint64_t parse_count(const std::string& flag, std::string_view text) {
  int64_t value = -1;
  const auto [end, error] = std::from_chars(text.begin(), text.end(), value);
  if (error == std::errc() && end == text.end() && value >= 0) return static_cast<uint64_t>(value);
  throw CLI::ValidationError(flag,
                             fmt::format("{:?} is not a whole number from 0 to 2^63-1", text));
}

int64_t parse_duration(const std::string& flag, std::string_view text) {
  constexpr double kLongest = 1e18;
  const std::map<std::string_view, double> units{{"ns", 1},  {"us", 1e3}, {"µs", 1e3},  {"ms", 1e6},
                                                 {"s", 1e9}, {"m", 60e9}, {"h", 3600e9}};
  if (text == "0") return 0;
  double total = 0;
  const char* next = text.begin();
  do {
    double count = -1;
    const char* unit_start = std::from_chars(next, text.end(), count, std::chars_format::fixed).ptr;
    next = std::find_if(unit_start, text.end(),
                        [](char c) { return c == '.' || (c >= '0' && c <= '9'); });
    const auto unit = units.find({unit_start, next});
    if (unit == units.end() || !(count >= 0) || (total += count * unit->second) > kLongest) {
      throw CLI::ValidationError(flag, fmt::format("{:?} is not a time such as 5s or 1m30s", text));
    }
  } while (next != text.end());
  return static_cast<int64_t>(total);
}

}  // namespace minigo::cli
