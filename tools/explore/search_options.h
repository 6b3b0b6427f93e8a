// What the command line says about a search of schedules, for `explore` and `test --explore`.
#pragma once

#include <chrono>
#include <cstdint>
#include <optional>
#include <string>

namespace minigo::tools {

// A search found a schedule that goes wrong, or --leaks found a leak.
inline constexpr int kExitFinding = 3;

struct SearchOptions {
  static constexpr uint64_t kDefaultSeeds = 1000;
  static constexpr std::chrono::minutes kDefaultExhaustiveTime{1};

  uint64_t first_seed = 1;
  std::optional<uint64_t> last_seed;
  std::optional<std::chrono::nanoseconds> time;
  int jobs = 0;  // Zero is one for each core.
  bool outputs = false;
  bool ignores_leaks = false;
  std::string save_path;

  bool is_exhaustive = false;
  std::optional<uint64_t> most_preemptions;
  bool reduces = true;  // It skips schedules that can make no difference.
};

}  // namespace minigo::tools
