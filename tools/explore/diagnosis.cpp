#include "tools/explore/diagnosis.h"

#include <fmt/core.h>

#include <charconv>

#include "base/text/splitting.h"
#include "base/text/words.h"
#include "tools/explore/job.h"
#include "tools/explore/switch_log.h"
#include "tools/seeded/schedule_follower.h"
#include "tools/seeded/strategy.h"

namespace minigo::tools {
namespace {

constexpr const char* kNotRepeated =
    "The same schedule did not fail a second time, so the program depends on something outside "
    "it,\nsuch as a file that an earlier run changed.\n";

constexpr const char* kShrinkingCutShort =
    "\nThe time was up before shrinking was done, so there may be a simpler schedule (--for allows "
    "more).\n";

std::string what_happened(const Subject& subject, const Trial& trial) {
  std::string text = trial.output;
  if (subject.amend_output) subject.amend_output(text);
  if (!text.empty()) text += text.ends_with('\n') ? "\n" : "\n\n";
  text += trial.finding == Finding::Exit
              ? fmt::format("The program exited with code {}.\n", trial.code)
              : trial.reports;
  return trial.faults.empty() ? text : text + '\n' + trial.faults;
}

Diagnosis diagnose_here(const Subject& subject, uint64_t seed, const std::string& text,
                        Deadline deadline) {
  Schedule schedule;
  Trial first;
  if (text.empty()) {
    Strategy strategy(seed, own_position);
    first = record_trial(subject, seed, strategy, schedule);
  } else {
    schedule = parse_schedule(text);
    ScheduleFollower follower(schedule);
    first = run_trial(subject, seed, &follower);
  }
  if (first.finding == Finding::None) {
    if (!first.was_cut_off) return {kNotRepeated};
    return {what_happened(subject, first), to_text(schedule, "The run that was cut off."),
            first.preemptions};
  }

  const Shrunk shrunk = shrink(subject, std::move(schedule), first, deadline);
  SwitchLog log(subject.program, subject.machine.source_folder);
  ScheduleFollower follower(shrunk.schedule);
  const Trial trial = run_trial(subject, seed, &follower, &log);
  if (trial.finding != first.finding) return {what_happened(subject, first) + '\n' + kNotRepeated};
  const std::string length = base::counted(trial.preemptions, "preemption");
  const std::string origin = first.preemptions > trial.preemptions
                                 ? fmt::format(", shrunk from {}", first.preemptions)
                                 : "";
  return {
      fmt::format("{}\nThe schedule has {}{}:\n{}{}", what_happened(subject, trial), length, origin,
                  log.text(), shrunk.ran_out_of_time ? kShrinkingCutShort : ""),
      to_text(shrunk.schedule, fmt::format("Finding: {}, with {}.", name(trial.finding), length)),
      trial.preemptions};
}

}  // namespace

// Only the last of the three parts can hold a zero byte.
Diagnosis diagnose(const Subject& subject, uint64_t seed, const std::string& schedule,
                   Deadline deadline) {
  static constexpr std::string_view kSeparator("\0", 1);
  Job job([&] {
    const Diagnosis made = diagnose_here(subject, seed, schedule, deadline);
    const std::string parts[] = {std::to_string(made.preemptions), made.schedule, made.explanation};
    Job::send(base::join(parts, kSeparator));
  });
  while (job.receive()) {
  }
  if (job.received.empty()) return {kEndedBySignal, schedule};
  const auto [preemptions, rest] = base::cut(job.received, kSeparator);
  const auto [shrunk, explanation] = base::cut(rest, kSeparator);
  Diagnosis diagnosis{std::string(explanation), std::string(shrunk)};
  std::from_chars(preemptions.begin(), preemptions.end(), diagnosis.preemptions);
  return diagnosis;
}

}  // namespace minigo::tools
