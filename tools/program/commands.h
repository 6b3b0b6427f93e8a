// minigo's commands, one to a file. Each takes its parsed options and returns the exit code.
// command_line.cpp, the only file that sees CLI11, declares their flags.
#pragma once

#include <chrono>
#include <cstdint>
#include <map>
#include <optional>
#include <string>
#include <vector>

#include "tools/program/build.h"

namespace minigo::tools {

// The program could not be read or compiled, or the command line is wrong.
inline constexpr int kExitRefused = 1;

inline constexpr int kExitTestsFailed = 1;

// A search found a schedule that goes wrong, or --leaks found a leak.
inline constexpr int kExitFinding = 3;

struct SeedOptions {
  // The race detector works only under a seed, and picks one if need be.
  bool is_seeded() const { return seed || race; }

  std::optional<uint64_t> seed;
  bool race = false;
  bool leaks = false;
  std::optional<int64_t> longest_stall;  // In nanoseconds.
};

struct SearchOptions {
  uint64_t first_seed = 1;
  uint64_t last_seed = 1000;
  uint64_t steps = 500'000;  // For each run.
  int jobs = 0;              // Zero is one for each core.
  bool outputs = false;
};

struct RunOptions {
  std::vector<std::string> words;  // The program's files or folder, then its own arguments.
  Build build;
  SeedOptions seeding;
  std::string trace_path;  // Empty for no trace.
  uint32_t trace_events = 50'000;
  // Zero turns each of these off.
  int64_t timeout = 0;  // In nanoseconds.
  double max_memory_bytes = 0;
  uint64_t stress_gc_interval = 0;
  bool stress_preempt = false;
};
int run(const RunOptions& options);

struct ExploreOptions {
  std::vector<std::string> words;  // As run's.
  Build build;
  std::optional<int64_t> longest_stall;
  SearchOptions search;
  bool json = false;
};
int explore(const ExploreOptions& options);

struct CheckOptions {
  std::vector<std::string> targets{"."};  // The files of one package, or packages and patterns.
  Build build;
};
int check(const CheckOptions& options);

struct DisasmOptions {
  std::vector<std::string> target;
  Build build;
};
int disasm(const DisasmOptions& options);

struct TestOptions {
  // Of a flag for package testing: its value, and whether that turns anything on.
  std::string value(const std::string& flag) const {
    return flags.contains(flag) ? flags.at(flag) : "";
  }
  bool has(const std::string& flag) const { return !value(flag).empty() && value(flag) != "false"; }
  // With --explore, -json asks for the search's one object.
  bool prints_events() const { return json && !explore; }

  std::vector<std::string> targets;    // As check's. None means the working directory's package.
  std::vector<std::string> arguments;  // For flags that the tests declare themselves.
  std::map<std::string, std::string> flags;  // For package testing, without their "-test.".
  std::chrono::nanoseconds timeout = std::chrono::minutes(10);
  int packages_at_once = 0;  // Zero is one for each core.
  bool json = false;
  Build build;
  SeedOptions seeding;
  bool explore = false;
  SearchOptions search;
};
int test(const TestOptions& options);

struct DownloadOptions {
  std::vector<std::string> modules;  // None means all that go.mod requires.
  Build build;
};
int download_modules(const DownloadOptions& options);

struct DocOptions {
  std::string subject;  // PKG or PKG.NAME. Empty asks for the list of packages.
};
int doc(const DocOptions& options);

struct ReplOptions {
  std::optional<std::string> code;  // Run in place of reading any input.
  std::string after_reset;  // Set by :reset, which starts the process again: "ok" or "failed".
};
int run_repl(const ReplOptions& options);

}  // namespace minigo::tools
