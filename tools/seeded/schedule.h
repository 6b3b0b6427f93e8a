// A schedule is the choices of one run, as data. It need list only those that matter: wherever it
// is silent, a goroutine runs until it must wait, and then the one that was runnable first goes on.
//
// Goroutines are known by who started them and where, and moments by how often a goroutine has come
// to a site. Neither changes when the program is edited elsewhere.
#pragma once

#include <compare>
#include <cstdint>
#include <map>
#include <optional>
#include <stdexcept>
#include <string>
#include <string_view>
#include <vector>

#include "tools/network/network_options.h"
#include "tools/seeded/site.h"

namespace minigo::tools {

// The `visit`th time that a goroutine is at `site`, counting from 1.
struct Moment {
  auto operator<=>(const Moment&) const = default;  // NOLINT(modernize-use-nullptr)

  uint64_t goroutine = 0;  // A number of the schedule's own. Zero is the clock, and 1 is main.
  const Site* site = nullptr;
  uint64_t visit = 0;
};

struct Choice {
  enum class Kind : uint8_t {
    Run,       // The goroutine runs until it waits, yields or ends.
    RunUntil,  // It runs, however often it has to wait, and is preempted at the moment.
    Stall,     // The clock jumps to the next timer.
    Select,    // The select at the moment takes `select_case`. This one has no place in the order.
  };

  Kind kind = Kind::Run;
  Moment moment;
  uint32_t select_case = 0;
  int line = 0;  // In its file, if it was read from one.
};

struct Schedule {
  static constexpr int kVersion = 1;

  // The settings of the run. The seed decides only random numbers, ports, faults and the order of
  // maps.
  uint64_t seed = 0;
  int64_t longest_stall = 0;
  uint64_t steps = 0;
  bool finds_leaks = true;
  bool waits_in_spins = false;  // See Chooser::spin_detector.
  Faults faults;
  std::string test;  // A pattern for -run, if it is a test's.

  std::map<uint64_t, Moment> starts;  // Of each goroutine but main, as a moment of its parent.
  std::vector<Choice> choices;
};

// `comment` is one line.
std::string to_text(const Schedule& schedule, std::string_view comment);

// Its message starts with the number of the line.
struct ScheduleError : std::runtime_error {
  using std::runtime_error::runtime_error;
};
Schedule parse_schedule(std::string_view text);

// As a file has it, such as `"mu.Lock()" in "main.transfer" visit 2`.
std::string describe(const Moment& moment);

}  // namespace minigo::tools
