// Reads the values of flags that CLI11 has no strict enough conversion for. Each function throws a
// CLI::ValidationError that names `flag`.
#pragma once

#include <cstdint>
#include <string>
#include <string_view>

namespace minigo::cli {

// Refuses signs, other bases and numbers that are too large.
uint64_t parse_count(const std::string& flag, std::string_view text);

// A duration as Go writes it, such as 1m30s or 0, in nanoseconds. It may not be negative.
int64_t parse_duration(const std::string& flag, std::string_view text);

}  // namespace minigo::cli
