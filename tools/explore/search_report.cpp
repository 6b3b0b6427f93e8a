#include "tools/explore/search_report.h"

#include <fmt/core.h>

#include <algorithm>
#include <nlohmann/json.hpp>

#include "base/text/words.h"
#include "tools/explore/switch_log.h"
#include "tools/seeded/seeded_policy.h"

namespace minigo::tools {
namespace {

using base::counted;
using Json = nlohmann::ordered_json;
using Listed = std::pair<std::string, SearchResult::Output>;

constexpr int kExitInterrupted = 130;

std::vector<Listed> most_frequent_first(const SearchResult& result) {
  std::vector<Listed> outputs(result.outputs.begin(), result.outputs.end());
  std::ranges::stable_sort(outputs, std::greater{},
                           [](const Listed& listed) { return listed.second.count; });
  return outputs;
}

std::string output_list(const SearchResult& result) {
  if (result.outputs.empty()) return "";
  std::string text = counted(result.outputs.size(), "distinct output") + ":\n";
  for (const auto& [output, seen] : most_frequent_first(result)) {
    text += fmt::format("\n--- {}{}{}\n{}", counted(seen.count, "run"),
                        result.coverage ? "" : fmt::format(", such as seed {}", seen.seed),
                        output.empty() ? ", with no output" : "", output);
    if (!text.ends_with('\n')) text += '\n';
  }
  return text + '\n';
}

bool has_finding(const SearchReport& report) { return report.result.finding() != Finding::None; }
bool was_interrupted(const SearchReport& report) { return report.result.interrupted; }
bool is_inconclusive(const SearchReport& report) { return report.result.is_inconclusive(); }
bool is_complete(const SearchReport& report) { return report.result.is_complete(); }

std::vector<std::string> list_assumptions(const SeedOptions& seeding) {
  const int64_t stall = seeding.longest_stall.value_or(kDefaultLongestStall);
  std::vector<std::string> list{
      "the same arguments, input and files, and nothing from other processes",
      "one draw of random numbers, of the order of maps, and of what a sync.Pool keeps",
      "goroutines affect each other only through what the race detector watches",
      stall == 0
          ? "computing takes next to no time, and the machine never stalls"
          : fmt::format("computing takes next to no time, and the machine stalls for at most "
                        "{} in a run",
                        duration_text(stall))};
  if (!seeding.faults.text().empty()) list.emplace_back("one draw of network faults");
  if (!seeding.leaks) list.emplace_back("leaks do not count");
  return list;
}

std::string why_inconclusive(const SearchResult& result) {
  const std::string runs = counted(result.runs, "run");
  if (result.runs_cut_off > 0) {
    return fmt::format("{} of {} never reached the end", result.runs_cut_off, runs);
  }
  if (result.runs == 0) return "the time was up before any run had ended";
  if (result.coverage == Coverage::TooLarge) {
    return "the program takes too many steps, or has too many goroutines, to try every schedule";
  }
  if (result.coverage == Coverage::Diverged) {
    return "the program did not repeat itself under the same schedule, so not all can be tried";
  }
  return fmt::format(
      "no finding in {}, but the time was up before all schedules were covered (--for allows more, "
      "and --preemptions asks for fewer)",
      runs);
}

Json object_of(const SearchReport& report, bool lists_outputs) {
  const SearchResult& result = report.result;
  Json object{{"finding", nullptr},
              {"seed", nullptr},
              {"runs", result.runs},
              {"out_of_steps", result.runs_out_of_steps},
              {"interrupted", result.interrupted},
              {"inconclusive", result.is_inconclusive()},
              {"complete", result.is_complete()}};
  if (!report.test.empty()) object.update({{"package", report.package}, {"test", report.test}});
  if (result.culprit) {
    const Diagnosis& diagnosis = result.culprit->diagnosis;
    if (has_finding(report)) {
      object.update({{"finding", name(result.finding())}, {"preemptions", diagnosis.preemptions}});
    }
    if (result.culprit->seed) object["seed"] = *result.culprit->seed;
    if (!report.replay.schedule_file.empty()) object["schedule"] = report.replay.schedule_file;
    object.update({{"replay", report.replay.command}, {"explanation", diagnosis.explanation}});
  }
  if (!lists_outputs) return object;
  Json& outputs = object["outputs"] = Json::array();
  for (const auto& [output, seen] : most_frequent_first(result)) {
    outputs.push_back({{"output", output},
                       {"count", seen.count},
                       {"seed", result.coverage ? Json() : Json(seen.seed)}});
  }
  return object;
}

Json object_of_tests(std::span<const SearchReport> reports, bool lists_outputs) {
  auto decisive = std::ranges::find_if(reports, has_finding);
  if (decisive == reports.end()) decisive = std::ranges::find_if(reports, is_inconclusive);
  Json object = object_of(decisive == reports.end() ? SearchReport{} : *decisive, false);
  uint64_t runs = 0, runs_out_of_steps = 0;
  Json tests = Json::array();
  for (const SearchReport& report : reports) {
    runs += report.result.runs;
    runs_out_of_steps += report.result.runs_out_of_steps;
    tests.push_back(object_of(report, lists_outputs));
  }
  object.update({{"runs", runs},
                 {"out_of_steps", runs_out_of_steps},
                 {"interrupted", std::ranges::any_of(reports, was_interrupted)},
                 {"inconclusive", exit_code(reports) == kExitInconclusive},
                 {"complete", !reports.empty() && std::ranges::all_of(reports, is_complete)},
                 {"tests", std::move(tests)}});
  return object;
}

}  // namespace

std::string summary(const SearchReport& report, const SearchOptions& options) {
  const SearchResult& result = report.result;
  constexpr const char* kFound[] = {"",        "a deadlock",  "a livelock",     "a goroutine leak",
                                    "a panic", "a data race", "a non-zero exit"};
  const std::string runs =
      counted(result.runs, "run") + (result.interrupted ? " before Ctrl-C" : "");
  if (has_finding(report)) {
    const bool is_failed_test = !report.test.empty() && result.finding() == Finding::Exit;
    const std::optional<uint64_t> seed = result.culprit->seed;
    return fmt::format("found {}{} in {}",
                       is_failed_test ? "a failure" : kFound[static_cast<size_t>(result.finding())],
                       seed ? fmt::format(" at seed {},", *seed) : "", runs);
  }
  if (result.is_inconclusive()) return "inconclusive: " + why_inconclusive(result);
  if (!result.is_complete()) {
    return fmt::format("no finding in {}, of which {} ran out of steps", runs,
                       result.runs_out_of_steps);
  }
  const std::optional<uint64_t> bound = options.most_preemptions;
  return fmt::format("no finding in any schedule{}: all were covered in {}",
                     bound ? " with at most " + counted(*bound, "preemption") : "", runs);
}

std::string details(const SearchReport& report) {
  std::string text = output_list(report.result);
  if (!report.result.culprit) return text;
  const Replay& replay = report.replay;
  text += report.result.culprit->diagnosis.explanation + '\n';
  if (replay.command.empty()) return text;
  const bool is_longer = replay.schedule_file.empty() && has_finding(report) &&
                         !report.result.culprit->diagnosis.schedule.empty();
  return text + fmt::format("To see it again{}:\n  {}\n\n",
                            is_longer ? ", by its seed (--save FILE keeps the short schedule)" : "",
                            replay.command);
}

std::string assumptions(const SeedOptions& seeding) {
  std::string text = "That assumes:\n";
  for (const std::string& each : list_assumptions(seeding)) text += "  - " + each + '\n';
  return text;
}

std::string to_json(std::span<const SearchReport> reports, const SeedOptions& seeding,
                    const SearchOptions& options) {
  const bool is_program = reports.size() == 1 && reports[0].test.empty();
  Json object = is_program ? object_of(reports[0], options.outputs)
                           : object_of_tests(reports, options.outputs);
  if (std::ranges::any_of(reports, is_complete)) object["assumptions"] = list_assumptions(seeding);
  if (options.most_preemptions) object["max_preemptions"] = *options.most_preemptions;
  return object.dump(-1, ' ', false, Json::error_handler_t::replace) + '\n';
}

int exit_code(std::span<const SearchReport> reports) {
  if (std::ranges::any_of(reports, has_finding)) return kExitFinding;
  if (std::ranges::any_of(reports, was_interrupted)) return kExitInterrupted;
  return std::ranges::any_of(reports, is_inconclusive) ? kExitInconclusive : 0;
}

}  // namespace minigo::tools
