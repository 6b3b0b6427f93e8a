#include "tools/explore/search_report.h"

#include <fmt/core.h>

#include <algorithm>
#include <cctype>
#include <nlohmann/json.hpp>

#include "base/text/words.h"

namespace minigo::tools {
namespace {

using base::counted;
using Json = nlohmann::ordered_json;
using Listed = std::pair<std::string, SearchResult::Output>;

constexpr int kExitInterrupted = 130;

std::string quoted(const std::string& word) {
  const auto is_plain = [](unsigned char c) {
    return std::isalnum(c) != 0 || std::string_view("_-+=.,/:@%").find(c) != std::string_view::npos;
  };
  if (!word.empty() && std::ranges::all_of(word, is_plain)) return word;
  std::string text = "'";
  for (const char c : word) text += c == '\'' ? "'\\''" : std::string(1, c);
  return text + "'";
}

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
    text += fmt::format("\n--- {}, such as seed {}{}\n{}", counted(seen.count, "run"), seen.seed,
                        output.empty() ? ", with no output" : "", output);
    if (!text.ends_with('\n')) text += '\n';
  }
  return text + '\n';
}

bool has_finding(const SearchReport& report) { return report.result.finding != Finding::None; }
bool was_interrupted(const SearchReport& report) { return report.result.interrupted; }

Json object_of(const SearchReport& report, const SearchOptions& options) {
  const SearchResult& result = report.result;
  Json object{{"finding", nullptr},
              {"seed", nullptr},
              {"runs", result.runs},
              {"out_of_steps", result.runs_out_of_steps},
              {"interrupted", result.interrupted}};
  if (!report.test.empty()) object.update({{"package", report.package}, {"test", report.test}});
  if (has_finding(report)) {
    object.update({{"finding", name(result.finding)},
                   {"seed", result.seed},
                   {"replay", report.replay},
                   {"explanation", result.explanation}});
  }
  if (!options.outputs) return object;
  Json& outputs = object["outputs"] = Json::array();
  for (const auto& [output, seen] : most_frequent_first(result)) {
    outputs.push_back({{"output", output}, {"count", seen.count}, {"seed", seen.seed}});
  }
  return object;
}

Json object_of_tests(std::span<const SearchReport> reports, const SearchOptions& options) {
  const auto failed = std::ranges::find_if(reports, has_finding);
  SearchReport whole = failed == reports.end() ? SearchReport{} : *failed;
  whole.result.runs = whole.result.runs_out_of_steps = 0;
  whole.result.interrupted = std::ranges::any_of(reports, was_interrupted);
  Json tests = Json::array();
  for (const SearchReport& report : reports) {
    whole.result.runs += report.result.runs;
    whole.result.runs_out_of_steps += report.result.runs_out_of_steps;
    tests.push_back(object_of(report, options));
  }
  Json object = object_of(whole, {});
  object["tests"] = std::move(tests);
  return object;
}

}  // namespace

std::string replay_command(const char* command, uint64_t seed, const Build& build,
                           std::optional<int64_t> longest_stall, const Faults& faults,
                           std::span<const std::string> words) {
  std::string text = fmt::format("minigo {} --seed {} --race --leaks", command, seed);
  for (const std::string& word : build.words) text += ' ' + quoted(word);
  if (!build.compiler_options.optimize) text += " --no-optimize";
  if (longest_stall) text += fmt::format(" --max-stall {}ns", *longest_stall);
  if (!faults.text().empty()) text += " --faults " + faults.text();
  for (const std::string& word : words) text += ' ' + quoted(word);
  return text;
}

std::string summary(const SearchReport& report) {
  const SearchResult& result = report.result;
  constexpr const char* kFound[] = {"",        "a deadlock",  "a goroutine leak",
                                    "a panic", "a data race", "a non-zero exit"};
  const std::string runs =
      counted(result.runs, "run") + (result.interrupted ? " before Ctrl-C" : "");
  if (result.finding == Finding::None) {
    const bool none_finished = result.runs > 0 && result.runs_cut_off == result.runs;
    return fmt::format("no finding in {}, of which {} ran out of steps{}", runs,
                       result.runs_out_of_steps,
                       none_finished ? " (none reached the end; --steps allows more)" : "");
  }
  const bool is_failed_test = !report.test.empty() && result.finding == Finding::Exit;
  return fmt::format("found {} at seed {}, in {}",
                     is_failed_test ? "a failure" : kFound[static_cast<size_t>(result.finding)],
                     result.seed, runs);
}

std::string details(const SearchReport& report) {
  const std::string outputs = output_list(report.result);
  if (!has_finding(report)) return outputs;
  return fmt::format("{}{}\nTo see it again:\n  {}\n\n", outputs, report.result.explanation,
                     report.replay);
}

std::string to_json(std::span<const SearchReport> reports, const SearchOptions& options) {
  const bool is_program = reports.size() == 1 && reports[0].test.empty();
  const Json object =
      is_program ? object_of(reports[0], options) : object_of_tests(reports, options);
  return object.dump(-1, ' ', false, Json::error_handler_t::replace) + '\n';
}

int exit_code(std::span<const SearchReport> reports) {
  if (std::ranges::any_of(reports, has_finding)) return kExitFinding;
  return std::ranges::any_of(reports, was_interrupted) ? kExitInterrupted : 0;
}

}  // namespace minigo::tools
