#include "tools/explore/trial.h"

#include "tools/explore/job.h"
#include "tools/explore/switch_log.h"
#include "tools/seeded/schedule_recorder.h"
#include "tools/seeded/seeded_run.h"
#include "tools/stuck/explanation.h"
#include "vm/interpreter/interpreter.h"

namespace minigo::tools {
namespace {

constexpr size_t kMostOutputBytes = size_t{1} << 20;

Finding classify_ending(vm::Machine& machine, const SeededRun& seeded, int code) {
  if (seeded.found_race()) return Finding::Race;
  switch (seeded.hang()) {
    case Hang::Deadlock:
      return Finding::Deadlock;
    case Hang::Livelock:
      return Finding::Livelock;
    case Hang::OutlivesTest:
      return Finding::Leak;
    case Hang::OutOfSteps:
    case Hang::OutOfWaiting:
      return Finding::None;
    case Hang::None:
      break;
  }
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
  return code != 0 ? Finding::Exit : Finding::None;
}

void summarize(const SeededRun& seeded, TrialSummary& trial) {
  constexpr uint64_t kWorkOfStarting = 2000;
  constexpr uint64_t kWorkOfObservableStep = 10;
  constexpr uint64_t kWorkOfWaiting = 5'000'000;
  const SeededPolicy& policy = seeded.policy();
  const SeededPolicy::Counts& counts = policy.counts();
  const bool has_waited = seeded.hang() == Hang::OutOfWaiting;
  trial.main_has_returned = policy.main_has_returned();
  trial.was_cut_off = has_waited || seeded.hang() == Hang::OutOfSteps;
  trial.ran_out_of_steps = trial.was_cut_off || policy.drain_was_cut_short();
  trial.has_met_busy_address = seeded.network().has_met_busy_address();
  trial.preemptions = counts.preemptions;
  trial.stalls = counts.stalls;
  trial.work = kWorkOfStarting + counts.steps + kWorkOfObservableStep * counts.observable_steps +
               (has_waited ? kWorkOfWaiting : 0);
}

Trial run_machine(const Subject& subject, uint64_t seed, Chooser* chooser, SwitchLog* log) {
  Trial trial;
  vm::MachineOptions options{.arguments = subject.machine.arguments,
                             .source_folder = subject.machine.source_folder,
                             .build = subject.machine.build};
  options.scheduler.events = log;
  options.wait_explainer = &source_explainer();
  SeedOptions seeding = subject.seeding;
  seeding.seed = seed;
  SeededRun seeded(seeding, options, chooser);
  if (log != nullptr) log->follow(seeded);
  options.output = options.error_output = [&](std::string_view text) {
    if (!subject.keeps_output || seeded.policy().is_draining()) return;
    trial.output += text.substr(0, kMostOutputBytes - trial.output.size());
  };
  // What follows a race may be only its consequence.
  options.report_output = [&](std::string_view text) {
    if (trial.reports.empty() || !seeded.found_race()) trial.reports += text;
  };

  subject.program.reset_globals();
  vm::Machine machine(subject.program, vm::run_goroutines, std::move(options));
  trial.code = machine.run();
  trial.finding = classify_ending(machine, seeded, trial.code);
  trial.faults = seeded.network().fault_report();
  summarize(seeded, trial);
  return trial;
}

}  // namespace

std::string_view name(Finding finding) {
  constexpr std::string_view kNames[] = {"none",  "deadlock", "livelock", "leak",
                                         "panic", "race",     "exit"};
  return kNames[static_cast<size_t>(finding)];
}

Trial run_trial(const Subject& subject, uint64_t seed, Chooser* chooser, SwitchLog* log) {
  Trial trial = run_machine(subject, seed, chooser, log);
  Job::restore_process_state();
  return trial;
}

Trial record_trial(const Subject& subject, uint64_t seed, Chooser& chooser, Schedule& schedule) {
  const SeedOptions& seeding = subject.seeding;
  schedule = {.seed = seed,
              .longest_stall = seeding.longest_stall.value_or(kDefaultLongestStall),
              .steps = seeding.steps.value_or(kDefaultSteps),
              .finds_leaks = seeding.leaks,
              .faults = seeding.faults,
              .test = subject.test};
  ScheduleRecorder recorder(chooser, schedule);
  return run_trial(subject, seed, &recorder);
}

}  // namespace minigo::tools
