// One run of a program under one seed, with its output hidden, to see whether it goes wrong.
#pragma once

#include <cstdint>
#include <functional>
#include <optional>
#include <string>
#include <string_view>
#include <vector>

#include "tools/network/network_options.h"
#include "vm/machine/machine.h"

namespace minigo::tools {

enum class Finding : uint8_t { None, Deadlock, Leak, Panic, Race, Exit };

// As --json spells it. None is "none".
std::string_view name(Finding finding);

// A program from compile_for_seeds, and how to run it.
struct Subject {
  bytecode::Program& program;
  std::vector<std::string> arguments;  // os.Args
  uint64_t step_budget = 0;
  std::optional<int64_t> longest_stall;
  bool keeps_output = false;
  std::string source_folder;  // These two are as in vm::MachineOptions.
  vm::BuildFacts build;
  // If set, it edits the output of a run that went wrong before that is shown.
  std::function<void(std::string& output)> amend_output;
  Faults faults = {};
};

struct Trial {
  Finding finding = Finding::None;
  bool ran_out_of_steps = false;
  bool was_cut_off = false;  // It ran out of steps before main had returned.
  std::string output;        // If it is kept: both streams, up to the return of main.
};

// The program's globals are reset first. No other machine may exist in this process, or the heap
// would be at another address than in a replay.
Trial run_trial(const Subject& subject, uint64_t seed);

// Runs the seed again, and tells what went wrong and which switches led there. The program's own
// output comes first if it is kept.
std::string explain_trial(const Subject& subject, uint64_t seed);

}  // namespace minigo::tools
