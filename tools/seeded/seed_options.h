// What the command line says about a seeded run.
#pragma once

#include <cstdint>
#include <optional>

#include "tools/network/network_options.h"

namespace minigo::tools {

struct SeedOptions {
  // The race detector works only under a seed, and picks one if need be.
  bool is_seeded() const { return seed || race; }

  // --seed with --leaks is how a search's finding is replayed, so it is sealed as the search was.
  NetworkOptions network() const {
    const bool is_picked = !seed || is_seed_picked;
    const bool is_sealed = leaks && !is_picked;
    return {faults, is_sealed, race && !is_sealed, is_picked};
  }

  std::optional<uint64_t> seed;
  bool is_seed_picked = false;  // By minigo, for want of --seed.
  bool race = false;
  bool leaks = false;
  std::optional<int64_t> longest_stall;  // In nanoseconds.
  Faults faults;
};

}  // namespace minigo::tools
