#include "tools/test/report.h"

#include <fmt/core.h>

#include <cstdio>

#include "base/os/standard_output.h"
#include "base/text/splitting.h"

namespace minigo::tools {
namespace {

// Package testing's warnings, and how a verdict repeats them.
constexpr std::pair<std::string_view, std::string_view> kWarnings[] = {
    {"testing: warning: no tests to run\n", " [no tests to run]"},
    {"testing: warning: no fuzz tests to fuzz\n", " [no fuzz tests to fuzz]"}};

// Enough for those warnings and the line about coverage, which come last.
constexpr size_t kKeptEnd = 64 << 10;

}  // namespace

void PackageReport::cannot_build(std::string_view errors, const std::string& uncompilable) {
  const std::string& failed_package = uncompilable.empty() ? import_path_ : uncompilable;
  const std::string text = fmt::format("# {}\n{}", failed_package, errors);
  if (options_.prints_events()) {
    EventWriter::print_build_failure(failed_package, text);
  } else {
    std::fputs(text.c_str(), stderr);
  }
  start();
  print_result(
      "fail",
      fmt::format("FAIL\t{} [{} failed]\n", import_path_, uncompilable.empty() ? "setup" : "build"),
      failed_package);
}

void PackageReport::has_no_tests(bool has_uncovered_statements) {
  start();
  if (has_uncovered_statements) {
    print_result("pass", fmt::format("\t{}\t\tcoverage: 0.0% of statements\n", import_path_));
  } else {
    print_result("skip", fmt::format("?   \t{}\t[no test files]\n", import_path_));
  }
}

void PackageReport::start() {
  start_ = std::chrono::steady_clock::now();
  if (options_.prints_events()) events_.emplace(import_path_);
}

// Otherwise a package's output is shown only if it fails.
bool PackageReport::shows_all_output() const {
  return options_.targets.empty() || options_.prints_events() || options_.explore ||
         options_.has("v") || options_.has("list") || options_.has("bench") || options_.has("fuzz");
}

void PackageReport::take_output(std::string_view text) {
  if (shows_all_output() && output_.size() > 2 * kKeptEnd)
    output_.erase(0, output_.size() - kKeptEnd);
  output_ += text;
  if (events_) {
    events_->take_output(text);
  } else if (shows_all_output() && !options_.json) {
    base::print_now(text);
  }
}

void PackageReport::finish(const base::ChildStatus& status, std::string_view remark) {
  const bool passed = status.succeeded();
  std::string lines = shows_all_output() || passed ? "" : output_;
  if ((shows_all_output() || !passed) && !output_.empty() && !output_.ends_with('\n'))
    lines += '\n';
  if (status.ran_too_long) {
    lines += fmt::format("*** Test killed with quit: ran too long ({:.0f}s).\n", seconds());
  }
  const bool is_bare = options_.targets.empty() || options_.has("bench") || options_.has("fuzz");
  if (!passed && !options_.explore && (is_bare || output_.empty() || status.signal != 0)) {
    lines += status.text() + '\n';
  }
  lines += fmt::format("{}\t{}\t{:.3f}s{}{}\n", passed ? "ok  " : "FAIL", import_path_, seconds(),
                       passed && !is_bare ? remarks() : "", remark);
  print_result(passed ? "pass" : "fail", lines);
}

std::string PackageReport::remarks() const {
  const std::string lines = '\n' + output_;
  std::string text;
  if (const size_t at = lines.rfind("\ncoverage: ");
      at != lines.npos && !options_.build.packages.cover_mode.empty()) {
    text.append("\t").append(base::cut(std::string_view(lines).substr(at + 1), "\n").first);
  }
  for (const auto& [warning, remark] : kWarnings) {
    if (lines.find('\n' + std::string(warning)) != lines.npos) text += remark;
  }
  return text;
}

void PackageReport::print_result(std::string_view action, const std::string& lines,
                                 std::string_view failed_build) {
  if (events_) {
    events_->take_summary(lines);
    events_->finish(action, seconds(), failed_build);
  } else if (!options_.json) {
    base::print_now(lines);
  }
}

double PackageReport::seconds() const {
  return std::chrono::duration<double>(std::chrono::steady_clock::now() - start_).count();
}

}  // namespace minigo::tools
