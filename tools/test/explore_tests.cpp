#include "tools/test/explore_tests.h"

#include <algorithm>
#include <cstdio>
#include <filesystem>

#include "base/os/standard_output.h"
#include "base/text/splitting.h"
#include "base/text/words.h"
#include "tools/explore/search_report.h"
#include "tools/test/run_pattern.h"
#include "tools/test/test_program.h"

namespace minigo::tools {
namespace {

// A test runs as a whole program, but the verdict on its package comes once, after all the tests.
// And package testing passes a test that leaked or was cut short, since it hears of neither.
void correct_verdicts(std::string& output, const std::string& test) {
  const auto find_line = [&](const std::string& start) {
    return ('\n' + output).rfind('\n' + start);
  };
  for (const std::string verdict : {"PASS\n", "FAIL\n"}) {
    if (const size_t at = find_line(verdict); at != output.npos) output.erase(at, verdict.size());
  }
  if (find_line("--- FAIL: " + test + " (") != output.npos) return;
  if (const size_t at = find_line("--- PASS: " + test + " ("); at != output.npos) {
    output.replace(at, std::string_view("--- PASS").size(), "--- FAIL");
  } else {
    output += fmt::format("{}--- FAIL: {} (0.00s)\n",
                          output.empty() || output.ends_with('\n') ? "" : "\n", test);
  }
}

// Changes the working directory, and changes it back when it is destroyed.
class ScopedWorkingFolder {
 public:
  explicit ScopedWorkingFolder(const std::filesystem::path& folder) { enter_folder(folder); }
  ~ScopedWorkingFolder() {
    std::error_code ignored;
    current_path(home_, ignored);
  }
  ScopedWorkingFolder(const ScopedWorkingFolder&) = delete;
  ScopedWorkingFolder& operator=(const ScopedWorkingFolder&) = delete;

 private:
  const std::filesystem::path home_ = std::filesystem::current_path();
};

struct SelectedTest {
  std::string name;
  std::string pattern;  // For -run: this test alone, and what the user said of its subtests.
};

class TestExplorer {
 public:
  explicit TestExplorer(const TestOptions& options)
      : options_(options),
        seeding_(settings_of_runs(options.seeding, options.search)),
        no_profile_(options) {}

  void explore_package(const Target& target) {
    TestProgram program(target, options_);
    PackageReport report(program.import_path(), options_);
    if (!program.can_run()) return note_code(program.report_without_run(report, no_profile_));
    report.start();
    program.seeded_program();
    std::vector<SelectedTest> tests;
    if (!select_tests(program, report, tests)) return note_code(kExitTestsFailed);
    const size_t first = reports_.size();
    int inconclusive = 0;
    for (const SelectedTest& test : tests) {
      if (is_over()) break;
      inconclusive += explore_test(program, target, test, report).is_inconclusive() ? 1 : 0;
    }
    const int code = exit_code(std::span(reports_).subspan(first));
    report.finish({.code = code == kExitFinding || inconclusive > 0 ? code : 0},
                  tests.empty()      ? " [no tests to run]"
                  : inconclusive > 0 ? fmt::format(" [{} inconclusive]", inconclusive)
                                     : "");
  }

  bool is_over() const {
    return (!reports_.empty() && reports_.back().result.interrupted) ||
           (options_.has("failfast") && std::max(code_, exit_code(reports_)) != 0);
  }

  int finish() const {
    const auto is_complete = [](const SearchReport& each) { return each.result.is_complete(); };
    if (options_.json) {
      base::print_now(to_json(reports_, seeding_, options_.search));
    } else if (const auto complete = std::ranges::count_if(reports_, is_complete)) {
      base::print_now(fmt::format("The schedules of {} of {} were all covered. {}", complete,
                                  base::counted(reports_.size(), "test"), assumptions(seeding_)));
    }
    return std::max(code_, exit_code(reports_));
  }

 private:
  void note_code(int code) { code_ = std::max(code_, code); }

  // Returns false, with the package reported, if its tests cannot even start.
  bool select_tests(TestProgram& program, PackageReport& report, std::vector<SelectedTest>& tests) {
    std::string output;
    const auto succeeds = [&](const TestProgram::Flags& flags) {
      output.clear();
      const base::ChildStatus status =
          program.run(flags, {.seed = 0}, [&](std::string_view text) { output += text; });
      if (status.succeeded()) return true;
      if (options_.json) std::fputs(output.c_str(), stderr);
      report.take_output(output);
      report.finish(status);
      return false;
    };
    for (const auto& [top, below] : split_run_pattern(options_.value("run"))) {
      if (!succeeds({{"list", top.empty() ? "." : top}})) return false;
      for (const std::string_view line : base::fields(output, "\n")) {
        const bool is_name = line.starts_with("Test") || line.starts_with("Fuzz") ||
                             line.starts_with("Example");  // TestMain may print, too.
        if (!is_name || line.find(' ') != line.npos) continue;
        const std::string pattern = fmt::format("^{}${}", line, below);
        const auto known = std::ranges::find(tests, line, &SelectedTest::name);
        if (known == tests.end()) {
          tests.push_back({std::string(line), pattern});
        } else {
          known->pattern += '|' + pattern;
        }
      }
    }
    // Listing checks neither -skip nor the patterns for subtests.
    return !tests.empty() || succeeds({});
  }

  const SearchResult& explore_test(TestProgram& program, const Target& target,
                                   const SelectedTest& test, PackageReport& package) {
    const Subject subject{program.seeded_program(),
                          program.machine_options({{"run", test.pattern}}),
                          seeding_,
                          true,
                          test.pattern,
                          [&](std::string& output) { correct_verdicts(output, test.name); }};
    const bool has_earlier_finding = exit_code(reports_) == kExitFinding;
    SearchReport& report = reports_.emplace_back();
    {
      const ScopedWorkingFolder visit(program.folder());
      report.result = search(subject, options_.search);
    }
    // The file is for the first finding.
    const bool saves = !has_earlier_finding && report.result.finding() != Finding::None;
    report.replay = prepare_replay(report.result, seeding_, saves ? options_.search.save_path : "",
                                   {"test", options_.build, replay_words(target, test)});
    report.test = test.name;
    report.package = program.import_path();
    const std::string text = details(report);
    package.take_output(fmt::format("{}: {}\n{}{}", test.name, summary(report, options_.search),
                                    text.empty() ? "" : "\n", text));
    return report.result;
  }

  std::vector<std::string> replay_words(const Target& target, const SelectedTest& test) const {
    std::vector<std::string> words;
    for (const auto& [name, value] : options_.flags) {
      if (name != "run") words.push_back('-' + name + '=' + value);
    }
    words.insert(words.end(), {"-run", test.pattern});
    words.insert(words.end(), target.begin(), target.end());
    if (!options_.arguments.empty()) words.emplace_back("-args");
    words.insert(words.end(), options_.arguments.begin(), options_.arguments.end());
    return words;
  }

  const TestOptions& options_;
  const SeedOptions seeding_;
  const CoverProfile no_profile_;
  std::vector<SearchReport> reports_;
  int code_ = 0;
};

}  // namespace

int explore_tests(const std::vector<Target>& targets, const TestOptions& options) {
  TestExplorer explorer(options);
  for (const Target& target : targets) {
    if (!explorer.is_over()) explorer.explore_package(target);
  }
  return explorer.finish();
}

}  // namespace minigo::tools
