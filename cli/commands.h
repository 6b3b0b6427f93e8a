// minigo's commands, one to a file. Each takes its parsed options and returns the exit code.
// command_line.cpp, the only file that sees CLI11, declares their flags.
#pragma once

#include <cstdint>
#include <optional>
#include <string>
#include <vector>

#include "frontend/codegen/options.h"

namespace minigo::cli {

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
  bool json = false;
};

struct RunOptions {
  std::vector<std::string> words;  // The program's files or folder, then its own arguments.
  codegen::Options codegen;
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
  codegen::Options codegen;
  std::optional<int64_t> longest_stall;
  SearchOptions search;
};
int explore(const ExploreOptions& options);

struct CheckOptions {
  std::vector<std::string> targets{"."};  // The files of one package, or folders and patterns.
};
int check(const CheckOptions& options);

struct DisasmOptions {
  std::vector<std::string> target;
  codegen::Options codegen;
};
int disasm(const DisasmOptions& options);

struct TestOptions {
  std::vector<std::string> targets;    // As check's. None means the working directory's package.
  std::vector<std::string> arguments;  // For flags that the tests declare themselves.
  std::vector<std::string> flags;      // For package testing, such as "-test.run=Sum".
  codegen::Options codegen;
  SeedOptions seeding;
  bool explore = false;
  SearchOptions search;
};
int test(const TestOptions& options);

struct DocOptions {
  std::string subject;  // PKG or PKG.NAME. Empty asks for the list of packages.
};
int doc(const DocOptions& options);

struct ReplOptions {
  std::optional<std::string> code;  // Run in place of reading any input.
  std::string after_reset;  // Set by :reset, which starts the process again: "ok" or "failed".
};
int run_repl(const ReplOptions& options);

// Parses the command line and runs the command that it names.
int execute(std::vector<std::string> arguments);

}  // namespace minigo::cli
