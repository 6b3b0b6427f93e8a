#include "tools/seeded/seeded_run.h"

#include <fmt/core.h>

#include <cstdio>

#include "vm/machine/ending.h"

namespace minigo::tools {
namespace {

SeededOptions policy_options(const SeedOptions& options) {
  return {.seed = *options.seed,
          .limits_waiting = options.steps.value_or(0) != 0,
          .drain = options.leaks || options.steps,
          .longest_stall = options.longest_stall.value_or(kDefaultLongestStall)};
}

}  // namespace

SeededRun::SeededRun(const SeedOptions& options, vm::MachineOptions& machine, Chooser* chooser)
    : options_(options),
      network_(options.network(), *options.seed),
      policy_(policy_options(options), chooser != nullptr ? *chooser : own_chooser()),
      monitor_(policy_, options.steps.value_or(kDefaultSteps), options.steps.has_value()) {
  policy_.configure(machine.scheduler);
  policy_.real_time().follow(network_);
  if (options.is_like_search()) policy_.set_monitor(monitor_);
  machine.network = &network_;
  machine.exit_policy = &policy_;
  machine.heap.seed = *options.seed;
  machine.scheduler.find_leaks = options.leaks;
  machine.at_exit = [this, next = std::move(machine.at_exit)](int code) {
    code = settle_exit_code(code);
    return next ? next(code) : code;
  };
  if (options.runs_benchmarks || !options.is_like_search()) {
    machine.before_benchmark = [this] { policy_.real_time().turn_on(); };
  }
  if (options.is_like_search() && options.leaks && machine.build.is_test) {
    machine.scheduler.events = &leftovers_.emplace(policy_, machine.scheduler.events);
    monitor_.set_leftover_tracker(*leftovers_);
  }
  if (options.race) {
    RaceDetector& detector = races_.emplace(machine.scheduler.events);
    machine.races = &detector;
    machine.scheduler.events = &detector;
  }
}

Chooser& SeededRun::own_chooser() {
  if (options_.schedule != nullptr) return follower_.emplace(*options_.schedule);
  return strategy_.emplace(*options_.seed, own_position);
}

int SeededRun::settle_exit_code(int code) const {
  const std::optional<std::string> misfit = follower_ ? follower_->first_misfit() : std::nullopt;
  if (misfit)
    std::fputs(fmt::format("minigo: {}:{}\n", options_.schedule_file, *misfit).c_str(), stderr);
  switch (hang()) {
    case Hang::Deadlock:
    case Hang::Livelock:
      return vm::Ending::kCrashCode;
    case Hang::OutlivesTest:
      return vm::Ending::kLeakCode;
    default:
      return code == 0 && (misfit || hang() != Hang::None) ? kExitInconclusive : code;
  }
}

}  // namespace minigo::tools
