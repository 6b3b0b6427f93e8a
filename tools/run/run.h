// minigo run: compiles a program and runs it.
#pragma once

#include <cstdint>
#include <string>
#include <vector>

#include "tools/program/build.h"
#include "tools/seeded/seed_options.h"

namespace minigo::tools {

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

// Returns the exit code.
int run(const RunOptions& options);

}  // namespace minigo::tools
