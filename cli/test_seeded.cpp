#include "cli/test_seeded.h"

#include <algorithm>
#include <chrono>
#include <cstdio>
#include <filesystem>
#include <sstream>

#include "cli/child_process.h"
#include "cli/print.h"
#include "cli/search_report.h"
#include "cli/seeded.h"
#include "cli/test_report.h"
#include "vm/race_detector.h"

namespace minigo::cli {
namespace {

constexpr std::string_view kRunFlag = "-test.run=";

// Takes the last line that starts with `start` out of `output`, and puts `line` in its place.
bool replace_line(std::string& output, const std::string& start, std::string_view line) {
  const size_t place = ("\n" + output).rfind("\n" + start);
  if (place == std::string::npos) return false;
  output.replace(place, output.find('\n', place) + 1 - place, line);
  return true;
}

// A test runs as a whole program, but the verdict on its package comes once, after all the tests.
// And package testing passes a test that raced or leaked, since it hears of neither.
void correct_verdicts(std::string& output, const std::string& test, std::string_view failure) {
  for (const char* verdict : {"PASS\n", "FAIL\n"}) replace_line(output, verdict, "");
  if (failure.empty() || output.find("--- FAIL: " + test) != std::string::npos) return;
  const std::string line = fmt::format("--- FAIL: {} ({})\n", test, failure);
  if (!replace_line(output, "--- PASS: " + test + " (", line)) output += line;
}

// The tests of one package, ready to run. The working directory is the package's while it exists.
class Suite {
 public:
  Suite(FrontEnd& front_end, const packages::Loader::Tests& tests, const Target& target,
        const TestOptions& options)
      : import_path(tests.import_path),
        program(compile_for_seeds(front_end, tests.main, options.codegen)),
        target_(target),
        options_(options) {
    for (const std::string& flag : options.flags) {
      if (flag.starts_with(kRunFlag)) pattern_ = flag.substr(kRunFlag.size());
    }
    enter_folder_of(target);
  }
  ~Suite() { current_path(home); }

  // The tests, fuzz targets and examples that -run selects.
  std::vector<std::string> names() const {
    const std::string top = pattern_.substr(0, pattern_.find('/'));
    std::string listing;
    run_in_child(
        [&] {
          const auto words = command_line("-test.list=" + (top.empty() ? "." : top));
          return run_seeded(*program, machine(words), 0, {});
        },
        [&](std::string_view text) { listing += text; });
    std::vector<std::string> found;
    std::istringstream lines(listing);
    for (std::string line; std::getline(lines, line);) {
      const bool is_name = line.starts_with("Test") || line.starts_with("Fuzz") ||
                           line.starts_with("Example");  // TestMain may print, too.
      if (is_name && line.find(' ') == std::string::npos) found.push_back(line);
    }
    return found;
  }

  vm::MachineOptions machine(std::vector<std::string> words) const {
    vm::MachineOptions options = vm::MachineOptions::for_process(std::move(words));
    options.source_folder = home;
    return options;
  }

  std::vector<std::string> arguments(const std::string& test) const {
    return command_line(std::string(kRunFlag) + pattern_of(test));
  }

  std::string replay(const std::string& test, uint64_t seed) const {
    std::vector<std::string> words;
    for (const std::string& flag : other_flags()) {
      words.push_back("-" + flag.substr(std::string_view("-test.").size()));
    }
    words.insert(words.end(), {"-run", pattern_of(test)});
    words.insert(words.end(), target_.begin(), target_.end());
    if (!options_.arguments.empty()) words.push_back("-args");
    words.insert(words.end(), options_.arguments.begin(), options_.arguments.end());
    return replay_command("test", seed, options_.codegen, options_.seeding.longest_stall, words);
  }

  const std::filesystem::path home = std::filesystem::current_path();
  const std::string import_path;
  const std::unique_ptr<codegen::Compiler> program;

 private:
  // It keeps what -run says about subtests.
  std::string pattern_of(const std::string& test) const {
    return "^" + test + "$" + pattern_.substr(std::min(pattern_.find('/'), pattern_.size()));
  }

  std::vector<std::string> other_flags() const {
    std::vector<std::string> flags = options_.flags;
    std::erase_if(flags, [](const std::string& flag) { return flag.starts_with(kRunFlag); });
    return flags;
  }

  std::vector<std::string> command_line(const std::string& selection) const {
    std::vector<std::string> words = other_flags();
    words.insert(words.begin(), {import_path + ".test", selection});
    words.insert(words.end(), options_.arguments.begin(), options_.arguments.end());
    return words;
  }

  const Target& target_;
  const TestOptions& options_;
  std::string pattern_;
};

class SeededTests {
 public:
  explicit SeededTests(const TestOptions& options)
      : options_(options), seed_(options.explore ? 0 : settle_seed(options.seeding)) {}

  void test_package(const Target& target) {
    FrontEnd front_end;
    const packages::Loader::Tests tests = front_end.load_tests(target);
    if (tests.main == nullptr) {
      print(verdict_without_run(tests));
      if (tests.exist) code_ = std::max(code_, kExitRefused);
      return;
    }
    const auto start = std::chrono::steady_clock::now();
    const Suite suite(front_end, tests, target, options_);
    const std::vector<std::string> names = suite.names();
    bool passed = true;
    unfinished_ = 0;
    for (const std::string& name : names) {
      if (interrupted() || (!passed && has_flag("-test.failfast"))) break;
      passed &= options_.explore ? explore(suite, name) : run_once(suite, name);
    }
    std::string remark(names.empty() ? kNoTestsToRun : "");
    if (passed && unfinished_ > 0) remark = fmt::format("{} never finished", unfinished_);
    print(verdict_after_run(tests, passed, start, remark));
  }

  bool interrupted() const { return !reports_.empty() && reports_.back().result.interrupted; }

  int finish() const {
    if (options_.search.json) std::fputs(to_json(reports_, options_.search).c_str(), stdout);
    return std::max(code_, exit_code(reports_));
  }

 private:
  bool has_flag(const char* flag) const {
    return std::ranges::find(options_.flags, flag) != options_.flags.end();
  }

  void print(std::string_view text) const {
    if (!options_.search.json) print_now(text);
  }

  bool explore(const Suite& suite, const std::string& name) {
    Subject subject{*suite.program,
                    suite.arguments(name),
                    options_.search.steps,
                    options_.seeding.longest_stall,
                    true,
                    suite.home};
    subject.amend_output = [&](std::string& output, Finding finding) {
      correct_verdicts(output, name, cli::name(finding));
    };
    SearchReport& report = reports_.emplace_back(SearchReport{search(subject, options_.search)});
    report.replay = suite.replay(name, report.result.seed);
    report.test = name;
    report.package = suite.import_path;
    print(fmt::format("{}: {}\n", name, summary(report)));
    if (const std::string text = details(report); !text.empty()) print("\n" + text);
    if (report.result.runs_cut_off == report.result.runs) ++unfinished_;
    return report.result.finding == Finding::None;
  }

  bool run_once(const Suite& suite, const std::string& name) {
    std::string output;
    const ChildStatus status = run_in_child(
        [&] {
          return run_seeded(*suite.program, suite.machine(suite.arguments(name)), seed_,
                            options_.seeding);
        },
        [&](std::string_view text) { output += text; });
    correct_verdicts(output, name, status.succeeded() ? "" : status.text());
    if (!status.succeeded() || has_flag("-test.v") || options_.targets.empty()) print(output);
    if (status.succeeded()) return true;

    const bool is_finding =
        status.code == kExitFinding || status.code == vm::RaceDetector::kExitCode;
    code_ = std::max(code_, is_finding ? status.code : kExitTestsFailed);
    return false;
  }

  const TestOptions& options_;
  const uint64_t seed_;
  std::vector<SearchReport> reports_;
  int unfinished_ = 0;  // Tests of the current package whose every run was cut off.
  int code_ = 0;
};

}  // namespace

int test_with_seeds(const std::vector<Target>& targets, const TestOptions& options) {
  for (const std::string& flag : options.flags) {
    if (flag.starts_with("-test.bench=") || flag.starts_with("-test.list=")) {
      return refuse(
          "-bench and -list cannot be combined with --seed, --race, --leaks or --explore");
    }
  }
  SeededTests tests(options);
  for (const Target& target : targets) {
    if (!tests.interrupted()) tests.test_package(target);
  }
  return tests.finish();
}

}  // namespace minigo::cli
