#include "tools/explore/trial.h"

#include <fmt/core.h>

#include "tools/explore/switch_log.h"
#include "tools/seeded/seeded_run.h"
#include "tools/stuck/explanation.h"
#include "vm/interpreter/interpreter.h"

namespace minigo::tools {
namespace {

constexpr size_t kMostOutputBytes = size_t{1} << 20;

struct Ended {
  Trial trial;
  int code = 0;
  std::string reports;
  std::string_view strategy;
  std::string faults;
};

Finding classify_ending(vm::Machine& machine, int code) {
  switch (machine.ending().kind()) {
    case vm::Ending::Kind::Crash:
      return Finding::Panic;
    case vm::Ending::Kind::Deadlock:
      return Finding::Deadlock;
    case vm::Ending::Kind::Leak:
      return Finding::Leak;
    case vm::Ending::Kind::Exit:
      break;
  }
  if (code != 0) return Finding::Exit;
  return machine.leak_monitor().found_leak() ? Finding::Leak
                                             : Finding::None;  // It may have been cut off.
}

Ended run_once(const Subject& subject, uint64_t seed, SwitchLog* log) {
  Ended ended;
  vm::MachineOptions options{.arguments = subject.arguments,
                             .source_folder = subject.source_folder,
                             .build = subject.build};
  options.scheduler.events = log;
  options.scheduler.find_leaks = true;
  options.wait_explainer = &source_explainer();
  SeededRun seeded({.seed = seed,
                    .step_budget = subject.step_budget,
                    .drain = true,
                    .longest_stall = subject.longest_stall.value_or(kDefaultLongestStall),
                    .network = {.faults = subject.faults}},
                   options);
  seeded.detect_races(options);
  if (log != nullptr) log->follow(seeded);
  options.output = options.error_output = [&](std::string_view text) {
    if (!subject.keeps_output || seeded.policy().is_draining()) return;
    ended.trial.output += text.substr(0, kMostOutputBytes - ended.trial.output.size());
  };
  // What follows a race may be only its consequence.
  options.report_output = [&](std::string_view text) {
    if (ended.reports.empty() || !seeded.found_race()) ended.reports += text;
  };

  subject.program.reset_globals();
  vm::Machine machine(subject.program, vm::run_goroutines, std::move(options));
  ended.code = machine.run();
  ended.trial.finding = seeded.found_race() ? Finding::Race : classify_ending(machine, ended.code);
  ended.trial.ran_out_of_steps = seeded.policy().ran_out_of_steps();
  ended.trial.was_cut_off = ended.trial.ran_out_of_steps && !seeded.policy().main_has_returned();
  ended.strategy = seeded.policy().strategy().name();
  ended.faults = seeded.network().fault_report();
  return ended;
}

}  // namespace

std::string_view name(Finding finding) {
  constexpr std::string_view kNames[] = {"none", "deadlock", "leak", "panic", "race", "exit"};
  return kNames[static_cast<size_t>(finding)];
}

Trial run_trial(const Subject& subject, uint64_t seed) {
  return run_once(subject, seed, nullptr).trial;
}

std::string explain_trial(const Subject& subject, uint64_t seed) {
  SwitchLog log(subject.program, subject.source_folder);
  const Ended ended = run_once(subject, seed, &log);
  if (ended.trial.finding == Finding::None) {
    return "The same seed did not fail a second time, so the program depends on something outside "
           "it,\nsuch as a file that an earlier run changed.\n";
  }
  std::string text = ended.trial.output;
  if (subject.amend_output) subject.amend_output(text);
  if (!text.empty()) text += text.ends_with('\n') ? "\n" : "\n\n";
  text += ended.trial.finding == Finding::Exit
              ? fmt::format("The program exited with code {}.\n", ended.code)
              : ended.reports;
  if (!ended.faults.empty()) text += '\n' + ended.faults;
  return fmt::format("{}\nThe last switches, chosen by {}:\n{}", text, ended.strategy, log.text());
}

}  // namespace minigo::tools
