// One run of a program, with its output hidden, to see whether it goes wrong.
#pragma once

#include <cstdint>
#include <functional>
#include <string>
#include <string_view>

#include "tools/seeded/chooser.h"
#include "tools/seeded/schedule.h"
#include "tools/seeded/seed_options.h"
#include "vm/bytecode/program.h"
#include "vm/machine/machine_options.h"

namespace minigo::tools {

class SwitchLog;

enum class Finding : uint8_t { None, Deadlock, Livelock, Leak, Panic, Race, Exit };

// As --json spells it. None is "none".
std::string_view name(Finding finding);

// A program from compile_for_seeds, and how to run it.
struct Subject {
  bytecode::Program& program;
  vm::MachineOptions machine;  // Only the arguments, the source folder and the build count.
  SeedOptions seeding;         // All but the seed.
  bool keeps_output = false;
  std::string test;  // Its pattern for -run, if it is one.
  // If set, it edits the output of a run that went wrong before that is shown.
  std::function<void(std::string& output)> amend_output;
};

// This much is plain data, which a job can send.
struct TrialSummary {
  Finding finding = Finding::None;
  bool main_has_returned = false;
  bool was_cut_off = false;       // Before that, and with no verdict.
  bool ran_out_of_steps = false;  // Before or after.
  bool has_met_busy_address = false;
  uint64_t preemptions = 0;
  uint64_t stalls = 0;
  uint64_t work = 0;  // Roughly in proportion to the time that it took, but the same every time.
};

struct Trial : TrialSummary {
  int code = 0;
  std::string output;   // If it is kept: both streams, up to the return of main.
  std::string faults;   // Those that were injected, in words.
  std::string reports;  // Such as a panic's message and traceback.
};

// The program's globals are reset first, and the process's state afterwards. It must be a Job. No
// other machine may exist in it, or the heap would be at another address than in a replay. Unless
// there is a `chooser`, the seed makes the choices.
Trial run_trial(const Subject& subject, uint64_t seed, Chooser* chooser = nullptr,
                SwitchLog* log = nullptr);

// The same, and writes down the run's settings and choices.
Trial record_trial(const Subject& subject, uint64_t seed, Chooser& chooser, Schedule& schedule);

}  // namespace minigo::tools
