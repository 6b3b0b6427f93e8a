// What the command line says about a seeded run.
#pragma once

#include <cstdint>
#include <memory>
#include <optional>
#include <string>

#include "tools/network/network_options.h"

namespace minigo::tools {

struct Schedule;

// A run ended before main did, or did not fit its schedule, and nothing was found wrong.
inline constexpr int kExitInconclusive = 4;

inline constexpr uint64_t kDefaultSteps = 500'000;

struct SeedOptions {
  // The race detector works only under a seed, and picks one if need be.
  bool is_seeded() const { return seed || race || steps; }

  // --seed with --leaks, or --steps, is how a search's run is replayed. So it is sealed off from
  // other processes, and ended if it hangs, as that was.
  bool is_like_search() const { return steps || (leaks && !is_seed_picked); }

  NetworkOptions network() const {
    return {faults, is_like_search(), race && !is_like_search(), is_seed_picked};
  }

  // Reads a file that a search has saved, and takes all the settings from it, as --schedule does.
  // Throws std::runtime_error, with a message for the user.
  void load_schedule(const std::string& file);

  std::optional<uint64_t> seed;
  bool is_seed_picked = false;  // By minigo, for want of --seed.
  bool race = false;
  bool leaks = false;
  bool runs_benchmarks = false;          // With -bench, so it cannot be the replay of a search.
  std::optional<int64_t> longest_stall;  // In nanoseconds.
  // The run is cut off, as in a search, after this many observable steps. Zero is never.
  std::optional<uint64_t> steps;
  Faults faults;

  std::shared_ptr<const Schedule> schedule;  // If it is set, it makes the choices.
  std::string schedule_file;
};

}  // namespace minigo::tools
