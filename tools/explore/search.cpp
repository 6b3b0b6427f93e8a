#include "tools/explore/search.h"

#include <algorithm>
#include <chrono>
#include <csignal>
#include <deque>
#include <limits>

#include "runtime/sched/scheduler_options.h"
#include "tools/explore/exhaustive.h"
#include "tools/explore/progress_bar.h"
#include "tools/explore/trial_stream.h"

namespace minigo::tools {
namespace {

using Clock = std::chrono::steady_clock;

// A program that never ends would spend its whole budget under every seed. Unless the search has a
// time of its own, it stops when such runs have done this much.
constexpr uint64_t kMostWastedWork = 400'000'000;

constexpr uint64_t kEndless = std::numeric_limits<int64_t>::max();

volatile std::sig_atomic_t interrupted = 0;

uint64_t last_seed_of(const SearchOptions& options) {
  if (options.is_exhaustive) return kEndless;
  return options.last_seed.value_or(options.time ? kEndless : SearchOptions::kDefaultSeeds);
}

std::optional<std::chrono::nanoseconds> time_of(const SearchOptions& options) {
  if (!options.is_exhaustive) return options.time;
  return options.time.value_or(SearchOptions::kDefaultExhaustiveTime);
}

// What follows a finding has the rest of the search's time, and at least a tenth of it.
Deadline deadline_after_finding(const SearchOptions& options, Clock::time_point start) {
  const std::optional<std::chrono::nanoseconds> time = time_of(options);
  const Clock::time_point now = Clock::now();
  if (!time || *time > Deadline::max() - now) return Deadline::max();
  return std::max(start + *time, now + *time / 10);
}

void try_seeds(const Subject& subject, const SearchOptions& options, uint64_t first,
               uint64_t stride) {
  for (uint64_t seed = first; seed <= last_seed_of(options); seed += stride) {
    const Trial trial = run_trial(subject, seed);
    send_trial({.trial = trial, .output = options.outputs ? trial.output : ""});
    if (trial.finding != Finding::None && !options.outputs) return;
  }
}

void count(const TrialMessage& message, const SearchOptions& options, SearchResult& result) {
  const TrialSummary& trial = message.trial;
  const uint64_t seed = options.first_seed + result.runs++;
  result.runs_out_of_steps += trial.ran_out_of_steps ? 1 : 0;
  result.runs_cut_off += trial.was_cut_off ? 1 : 0;
  if (options.is_exhaustive) result.coverage = message.coverage;
  if (trial.finding != Finding::None ? result.finding() == Finding::None
                                     : trial.was_cut_off && !result.culprit) {
    result.culprit = {trial,
                      options.is_exhaustive ? std::nullopt : std::optional(seed),
                      {.schedule = message.schedule}};
  }
  if (options.outputs && !trial.was_cut_off) {
    ++result.outputs.try_emplace(message.output, SearchResult::Output{0, seed}).first->second.count;
  }
}

bool has_answer(const SearchResult& result, const SearchOptions& options) {
  if (result.finding() != Finding::None && !options.outputs) return true;
  return result.coverage && (result.coverage != Coverage::Partial || result.runs_cut_off > 0);
}

// Takes the trials in the order of their seeds, so the result does not depend on the jobs' speeds.
SearchResult run_jobs(const Subject& subject, const SearchOptions& options) {
  const uint64_t total = last_seed_of(options) - options.first_seed + 1;
  const uint64_t stride =
      std::min<uint64_t>(options.jobs == 0 ? runtime::default_procs() : options.jobs, total);
  SearchResult result;
  const std::optional<std::chrono::nanoseconds> time = time_of(options);
  std::deque<Job> jobs;
  if (options.is_exhaustive) {
    result.coverage = Coverage::Partial;
    jobs.emplace_back([&] { try_all_schedules(subject, options); });
  }
  for (uint64_t first = options.first_seed; !result.coverage && jobs.size() < stride; ++first) {
    jobs.emplace_back([&] { try_seeds(subject, options, first, stride); });
  }

  const Clock::time_point start = Clock::now();
  ProgressBar progress;
  uint64_t wasted_work = 0;
  for (bool has_died = false; result.runs < total && !has_died && !has_answer(result, options);) {
    const double time_spent = time ? (Clock::now() - start) * 1.0 / *time : 0;
    if (time ? time_spent >= 1 : wasted_work > kMostWastedWork) break;
    progress.show(
        std::max(time_spent, static_cast<double>(result.runs) / static_cast<double>(total)),
        result.runs);
    const auto message = take_trial(jobs[result.runs % jobs.size()], has_died);
    // Ctrl-C also ends a run's child processes, so what follows it is no finding.
    if ((result.interrupted = interrupted != 0)) break;
    if (message) {
      count(*message, options, result);
      wasted_work += message->trial.was_cut_off ? message->trial.work : 0;
    }
  }
  return result;
}

// Jobs share the addresses that are left to the kernel, so one may have made another fail.
SearchResult run_jobs_without_clashes(const Subject& subject, SearchOptions options) {
  const Clock::time_point start = Clock::now();
  SearchResult result = run_jobs(subject, options);
  const bool may_have_clashed = result.culprit && result.culprit->trial.has_met_busy_address &&
                                options.jobs != 1 && !options.is_exhaustive;
  if (!may_have_clashed) return result;
  options.jobs = 1;
  if (options.time) options.time = deadline_after_finding(options, start) - Clock::now();
  return run_jobs(subject, options);
}

}  // namespace

SeedOptions settings_of_runs(SeedOptions given, const SearchOptions& options) {
  given.race = true;
  given.leaks = !options.ignores_leaks;
  given.steps = given.steps.value_or(kDefaultSteps);
  return given;
}

SearchResult search(const Subject& subject, const SearchOptions& options) {
  const auto previous = std::signal(SIGINT, [](int) { interrupted = 1; });
  const Clock::time_point start = Clock::now();
  SearchResult result = run_jobs_without_clashes(subject, options);
  std::signal(SIGINT, previous);
  if (result.interrupted && result.finding() == Finding::None) result.culprit.reset();
  if (!result.culprit) return result;
  Subject narrated = subject;
  narrated.keeps_output &= !options.outputs;
  Diagnosis& diagnosis = result.culprit->diagnosis;
  if (!result.culprit->seed && diagnosis.schedule.empty()) {
    diagnosis.explanation = kEndedBySignal;
  } else {
    diagnosis = diagnose(narrated, result.culprit->seed.value_or(kExhaustiveSeed),
                         diagnosis.schedule, deadline_after_finding(options, start));
  }
  return result;
}

}  // namespace minigo::tools
