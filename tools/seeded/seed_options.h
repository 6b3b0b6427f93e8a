// What the command line says about a seeded run.
#pragma once

#include <cstdint>
#include <optional>

namespace minigo::tools {

struct SeedOptions {
  // The race detector works only under a seed, and picks one if need be.
  bool is_seeded() const { return seed || race; }

  std::optional<uint64_t> seed;
  bool race = false;
  bool leaks = false;
  std::optional<int64_t> longest_stall;  // In nanoseconds.
};

}  // namespace minigo::tools
