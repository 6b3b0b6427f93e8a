#include "tools/explore/search.h"

#include <algorithm>
#include <chrono>
#include <csignal>
#include <cstdio>
#include <cstring>
#include <deque>
#include <filesystem>
#include <optional>
#include <thread>

#include "runtime/sched/scheduler.h"
#include "tools/explore/job.h"
#include "tools/explore/progress_bar.h"

namespace minigo::tools {
namespace {

// What a job writes for each trial, before that trial's output.
struct Record {
  uint32_t output_size;
  Finding finding;
  bool ran_out_of_steps, was_cut_off;
};

volatile std::sig_atomic_t interrupted = 0;

void try_seeds(const Subject& subject, const SearchOptions& options, uint64_t first,
               uint64_t stride) {
  const std::filesystem::path folder = std::filesystem::current_path();
  for (uint64_t seed = first; seed <= options.last_seed; seed += stride) {
    const Trial trial = run_trial(subject, seed);
    const Record record{static_cast<uint32_t>(options.outputs ? trial.output.size() : 0),
                        trial.finding, trial.ran_out_of_steps, trial.was_cut_off};
    Job::send({reinterpret_cast<const char*>(&record), sizeof record});
    Job::send(std::string_view(trial.output).substr(0, record.output_size));
    if (trial.finding != Finding::None && !options.outputs) return;
    Job::restore_process_state(folder);
  }
}

// The job's next trial, or nothing yet. A job that dies, as one does when the program corrupts
// memory through package unsafe, has crashed on that seed.
std::optional<Trial> take_trial(Job& job, bool& has_died) {
  Record record{};
  if (job.received.size() >= sizeof record) {
    std::memcpy(&record, job.received.data(), sizeof record);
    if (job.received.size() >= sizeof record + record.output_size) {
      Trial trial{record.finding, record.ran_out_of_steps, record.was_cut_off,
                  job.received.substr(sizeof record, record.output_size)};
      job.received.erase(0, sizeof record + record.output_size);
      return trial;
    }
  }
  // Lets results pile up, so that this process takes little time from the jobs.
  if (job.received.empty()) std::this_thread::sleep_for(std::chrono::milliseconds(2));
  has_died = !job.receive();
  return has_died ? std::optional(Trial{Finding::Panic}) : std::nullopt;
}

void count(const Trial& trial, uint64_t seed, bool lists_outputs, SearchResult& result) {
  ++result.runs;
  result.runs_out_of_steps += trial.ran_out_of_steps ? 1 : 0;
  result.runs_cut_off += trial.was_cut_off ? 1 : 0;
  if (result.finding == Finding::None && trial.finding != Finding::None) {
    result.finding = trial.finding;
    result.seed = seed;
  }
  if (lists_outputs && !trial.was_cut_off) {
    ++result.outputs.try_emplace(trial.output, SearchResult::Output{0, seed}).first->second.count;
  }
}

// Takes the trials in the order of their seeds, so the result does not depend on the jobs' speeds.
SearchResult run_jobs(const Subject& subject, const SearchOptions& options) {
  const uint64_t total = options.last_seed - options.first_seed + 1;
  const uint64_t stride =
      std::min<uint64_t>(options.jobs == 0 ? runtime::default_procs() : options.jobs, total);
  std::deque<Job> jobs;
  for (uint64_t first = options.first_seed; jobs.size() < stride; ++first) {
    jobs.emplace_back([&] { try_seeds(subject, options, first, stride); });
  }

  SearchResult result;
  ProgressBar progress(total);
  for (bool has_died = false; result.runs < total && !has_died;) {
    if (result.finding != Finding::None && !options.outputs) break;
    if ((result.interrupted = interrupted != 0)) break;
    progress.show(result.runs);
    if (const auto trial = take_trial(jobs[result.runs % stride], has_died)) {
      count(*trial, options.first_seed + result.runs, options.outputs, result);
    }
  }
  return result;
}

std::string explain(const Subject& subject, uint64_t seed) {
  Job job([&] { Job::send(explain_trial(subject, seed)); });
  while (job.receive()) {
  }
  if (job.received.empty()) return "The run was ended by a signal, such as a memory fault.\n";
  return job.received;
}

}  // namespace

SearchResult search(const Subject& subject, const SearchOptions& options) {
  const auto previous = std::signal(SIGINT, [](int) { interrupted = 1; });
  SearchResult result = run_jobs(subject, options);
  std::signal(SIGINT, previous);
  if (result.finding == Finding::None) return result;
  Subject narrated = subject;
  narrated.keeps_output &= !options.outputs;
  result.explanation = explain(narrated, result.seed);
  return result;
}

}  // namespace minigo::tools
