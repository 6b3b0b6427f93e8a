#include "cli/seed_flags.h"

#include "cli/flag_values.h"

namespace minigo::cli {
namespace {

CLI::Option* add_exhaustive_flags(CLI::App& parser, tools::SearchOptions& options) {
  const auto set_preemptions = [&options](const std::string& text) {
    options.most_preemptions = parse_count("--preemptions", text);
  };
  CLI::Option* exhaustive = parser
                                .add_flag("--exhaustive", options.is_exhaustive,
                                          "Try every schedule that can make a difference")
                                ->excludes("--seeds");
  parser
      .add_option_function<std::string>("--preemptions", set_preemptions,
                                        "Of those, only the ones with at most N preemptions")
      ->needs(exhaustive)
      ->type_name("N");
  parser
      .add_flag_callback(
          "--no-reduction", [&options] { options.reduces = false; },
          "Also those that cannot, to test the search")
      ->needs(exhaustive);
  return exhaustive;
}

}  // namespace

void add_run_limit_flags(CLI::App& parser, tools::SeedOptions& options) {
  const auto set_stall = [&options](const std::string& text) {
    options.longest_stall = parse_duration("--max-stall", text);
  };
  const auto set_steps = [&options](const std::string& text) {
    options.steps = parse_count("--steps", text);
  };
  parser
      .add_option_function<std::string>(
          "--max-stall", set_stall, "Under a seed, how far the clock may jump ahead (default 2s)")
      ->type_name("TIME");
  parser
      .add_option_function<std::string>(
          "--steps", set_steps,
          "Cut a seeded run off after N steps (500000 in a search; 0 is never)")
      ->type_name("N");
}

void add_fault_flag(CLI::App& parser, tools::Faults& faults) {
  const auto set = [&faults](const std::string& text) {
    const std::optional<tools::Faults> parsed = tools::Faults::parse(text);
    if (!parsed) {
      throw CLI::ValidationError("--faults", text + " is not a list of short, delay, reset or all");
    }
    faults = *parsed;
  };
  parser
      .add_option_function<std::string>(
          "--faults", set, "Let the seed disturb connections: short, delay, reset or all")
      ->type_name("LIST");
}

void add_seed_flags(CLI::App& parser, tools::SeedOptions& options) {
  const auto set_seed = [&options](const std::string& text) {
    options.seed = parse_count("--seed", text);
  };
  parser
      .add_option_function<std::string>("--seed", set_seed,
                                        "Let N decide the schedule, the clock and all randomness")
      ->type_name("N");
  parser.add_flag("--race", options.race, "Report data races, and exit 66 if there are any");
  parser.add_flag("--leaks", options.leaks, "Report goroutines that can never wake, and exit 3");
  add_run_limit_flags(parser, options);
  add_fault_flag(parser, options.faults);
  const auto set_schedule = [&options](const std::string& file) {
    try {
      options.load_schedule(file);
    } catch (const std::runtime_error& error) {
      throw CLI::ValidationError("--schedule", error.what());
    }
  };
  parser
      .add_option_function<std::string>("--schedule", set_schedule,
                                        "Follow a schedule that a search has saved")
      ->excludes("--seed", "--max-stall", "--steps", "--faults")
      ->type_name("FILE");
}

std::vector<CLI::Option*> add_search_flags(CLI::App& parser, tools::SearchOptions& options) {
  const auto set_seeds = [&options](const std::string& text) {
    const size_t dots = text.find("..");
    options.first_seed = dots == text.npos ? 1 : parse_count("--seeds", text.substr(0, dots));
    options.last_seed = parse_count("--seeds", dots == text.npos ? text : text.substr(dots + 2));
    if (options.first_seed > *options.last_seed)
      throw CLI::ValidationError("--seeds", text + " holds no seed");
  };
  const auto set_time = [&options](const std::string& text) {
    options.time = std::chrono::nanoseconds(parse_duration("--for", text));
    if (options.time->count() == 0) throw CLI::ValidationError("--for", text + " is too short");
  };
  constexpr int kMostJobs = 512;
  return {
      parser
          .add_option_function<std::string>("--seeds", set_seeds,
                                            "Try seeds 1 to N, or A to B (default 1000)")
          ->type_name("N|A..B"),
      parser.add_option("--jobs", options.jobs, "Run N seeds at once (default one for each core)")
          ->check(CLI::Range(1, kMostJobs).description(""))
          ->type_name("N"),
      parser.add_option_function<std::string>("--for", set_time, "Search for a time such as 30s")
          ->type_name("TIME"),
      add_exhaustive_flags(parser, options),
      parser.add_option("--save", options.save_path, "Write a finding's schedule, for --schedule")
          ->type_name("FILE"),
      parser.add_flag("--ignore-leaks", options.ignores_leaks, "Count no leak as a finding"),
      parser.add_flag("--outputs", options.outputs,
                      "Try every seed, and list each distinct output")};
}

}  // namespace minigo::cli
