#include "tools/explore/replay.h"

#include <fmt/core.h>

#include <algorithm>
#include <cctype>
#include <cerrno>
#include <filesystem>
#include <fstream>
#include <system_error>

#include "frontend/modules/go_environment.h"

namespace minigo::tools {
namespace {

std::string shell_word(const std::string& word) {
  const auto is_plain = [](unsigned char c) {
    return std::isalnum(c) != 0 || std::string_view("_-+=.,/:@%").find(c) != std::string_view::npos;
  };
  if (!word.empty() && std::ranges::all_of(word, is_plain)) return word;
  std::string text = "'";
  for (const char c : word) text += c == '\'' ? "'\\''" : std::string(1, c);
  return text + "'";
}

std::string path_in_cache(const std::string& schedule) {
  const std::filesystem::path cache = modules::user_cache_folder();
  const std::filesystem::path folder =
      (cache.empty() ? std::filesystem::temp_directory_path() : cache) / "minigo/schedules";
  create_directories(folder);
  return folder / fmt::format("{:016x}.schedule", std::hash<std::string>()(schedule));
}

void write_file(const std::string& path, const std::string& text) {
  std::ofstream file(path);
  file << text << std::flush;
  if (!file) throw std::system_error(errno, std::generic_category(), "cannot write " + path);
}

// Returns where it went. A mistyped path must not cost the finding of a long search.
std::string save_schedule(const std::string& schedule, const std::string& wanted_path) {
  try {
    if (!wanted_path.empty()) {
      write_file(wanted_path, schedule);
      return wanted_path;
    }
  } catch (const std::system_error& error) {
    std::fprintf(stderr, "minigo: %s; the schedule goes to the cache\n", error.what());
  }
  std::string path = path_in_cache(schedule);
  write_file(path, schedule);
  return path;
}

// A run that goes on after its leak or its race needs the budget to end it.
std::string seed_flags(const SearchResult::Culprit& culprit, const SeedOptions& seeding) {
  const TrialSummary& trial = culprit.trial;
  const bool goes_on = trial.finding == Finding::Leak || trial.finding == Finding::Race;
  const bool may_not_end = trial.was_cut_off || (goes_on && !trial.main_has_returned);
  std::string text =
      fmt::format(" --seed {} --race{}", *culprit.seed, seeding.leaks ? " --leaks" : "");
  if (may_not_end || !seeding.leaks || seeding.steps != kDefaultSteps) {
    text += fmt::format(" --steps {}", *seeding.steps);
  }
  if (seeding.longest_stall) text += fmt::format(" --max-stall {}ns", *seeding.longest_stall);
  if (!seeding.faults.text().empty()) text += " --faults " + seeding.faults.text();
  return text;
}

}  // namespace

Replay prepare_replay(const SearchResult& result, const SeedOptions& seeding,
                      const std::string& save_path, const ReplayWords& words) {
  if (!result.culprit) return {};
  const SearchResult::Culprit& culprit = *result.culprit;
  const std::string& schedule = culprit.diagnosis.schedule;
  Replay replay{fmt::format("minigo {}", words.command)};
  if (!schedule.empty() && (!save_path.empty() || !culprit.seed)) {
    replay.schedule_file = save_schedule(schedule, save_path);
    replay.command += " --schedule " + shell_word(replay.schedule_file);
  } else if (culprit.seed) {
    replay.command += seed_flags(culprit, seeding);
  } else {
    return {};
  }
  for (const std::string& word : words.build.words) replay.command += ' ' + shell_word(word);
  if (!words.build.compiler_options.optimize) replay.command += " --no-optimize";
  for (const std::string& word : words.rest) replay.command += ' ' + shell_word(word);
  return replay;
}

}  // namespace minigo::tools
