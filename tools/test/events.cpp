#include "tools/test/events.h"

#include <fmt/core.h>

#include <charconv>
#include <chrono>
#include <cmath>
#include <ctime>
#include <utility>

#include "base/os/standard_output.h"
#include "base/text/runes.h"
#include "base/text/splitting.h"
#include "base/text/words.h"
#include "tools/trace/forms.h"

namespace minigo::tools {
namespace {

// Package testing starts each of its own lines with this, so no test can be mistaken for it.
constexpr char kMarker = '\x16';
// A line that is longer comes in pieces, since the readers of events limit the length of theirs.
constexpr size_t kLongestOutput = 1024;

std::string field(std::string_view name, std::string_view value) {
  return fmt::format(",\"{}\":{}", name, trace::json_string(value));
}

std::string time_now() {
  timespec now{};
  std::timespec_get(&now, TIME_UTC);
  std::tm parts{};
  char seconds[32];
  std::strftime(seconds, sizeof seconds, "%FT%T", gmtime_r(&now.tv_sec, &parts));
  return fmt::format("{}.{:09}Z", seconds, now.tv_nsec);
}

std::string_view first_line(std::string_view text) {
  return text.substr(0, std::min(text.find('\n'), text.size() - 1) + 1);
}

}  // namespace

EventWriter::EventWriter(std::string package) : package_(std::move(package)) {
  emit("start");
  base::print_now(std::exchange(events_, {}));
}

void EventWriter::take_output(std::string_view text) {
  std::string_view rest = unfinished_line_ += text;
  // A marker also ends a line, which a test may have left without its newline.
  for (size_t end = 0; !rest.empty(); rest.remove_prefix(end)) {
    end = rest[0] == '\n' ? 0 : rest.find_first_of("\n\x16", 1);
    if (end != rest.npos) {
      end += rest[end] == '\n' ? 1 : 0;
    } else if (rest[0] != kMarker && rest.size() > kLongestOutput) {
      end = base::whole_prefix(rest, kLongestOutput).size();
    } else {
      break;
    }
    take_line(rest.substr(0, end));
  }
  unfinished_line_ = std::string(rest);
  base::print_now(std::exchange(events_, {}));
}

void EventWriter::take_line(std::string_view line) {
  if (line[0] == kMarker) {
    end_result();
    line.remove_prefix(1);
    if (take_progress(line) || take_result(line)) return;
    if (line == "PASS\n" || line == "FAIL\n") test_.clear();
  }
  emit_output(line);
}

// A line such as "=== RUN   TestName".
bool EventWriter::take_progress(std::string_view line) {
  if (!line.starts_with("=== ")) return false;
  const auto [verb, after_verb] = base::cut(base::trim_end(line.substr(4)), " ");
  const auto [name, details] = base::cut(base::trim_start(after_verb), " ");
  test_ = name;
  if (verb == "NAME") return true;
  if (verb == "RUN") emit("run");
  if (verb == "CONT") emit("cont");
  if (verb == "ARTIFACTS") emit("artifacts", field("Path", details));
  if (verb == "ATTR") {
    const auto [key, value] = base::cut(details, " ");
    emit("attr", field("Key", key) + field("Value", value));
  }
  emit_output(line);
  if (verb == "PAUSE") emit("pause");
  return true;
}

// A line such as "--- PASS: TestName (0.01s)".
bool EventWriter::take_result(std::string_view line) {
  const auto [verdict, subject] = base::cut(base::trim(line), ": ");
  for (const auto& [spelling, action] : {std::pair{"--- PASS", "pass"},
                                         {"--- FAIL", "fail"},
                                         {"--- SKIP", "skip"},
                                         {"--- BENCH", "bench"}}) {
    if (verdict != spelling) continue;
    const auto [name, time] = base::cut(subject, " (");
    double seconds = 0;
    const bool is_timed = std::from_chars(time.begin(), time.end(), seconds).ec == std::errc();
    test_ = name;
    result_ = Result{action, is_timed ? fmt::format(",\"Elapsed\":{}", seconds) : ""};
    emit_output(line);
    return true;
  }
  return false;
}

void EventWriter::end_result() {
  if (const auto result = std::exchange(result_, {})) emit(result->action, result->fields);
}

void EventWriter::take_summary(std::string_view text) {
  if (!unfinished_line_.empty()) take_line(std::exchange(unfinished_line_, {}));
  end_result();
  test_.clear();
  for (; !text.empty(); text.remove_prefix(first_line(text).size())) emit_output(first_line(text));
}

void EventWriter::finish(std::string_view action, double seconds, std::string_view failed_build) {
  emit(action, fmt::format(",\"Elapsed\":{}{}", std::round(seconds * 1000) / 1000,
                           failed_build.empty() ? "" : field("FailedBuild", failed_build)));
  base::print_now(std::exchange(events_, {}));
}

void EventWriter::print_build_failure(std::string_view package, std::string_view errors) {
  const std::string start = "{\"ImportPath\":" + trace::json_string(package);
  std::string events;
  for (; !errors.empty(); errors.remove_prefix(first_line(errors).size())) {
    events += start + field("Action", "build-output") + field("Output", first_line(errors)) + "}\n";
  }
  base::print_now(events + start + field("Action", "build-fail") + "}\n");
}

void EventWriter::emit(std::string_view action, std::string_view more_fields) {
  events_ += fmt::format("{{\"Time\":\"{}\"{}{}{}{}}}\n", time_now(), field("Action", action),
                         field("Package", package_), test_.empty() ? "" : field("Test", test_),
                         more_fields);
}

void EventWriter::emit_output(std::string_view text) {
  while (!text.empty()) {
    const std::string_view piece = base::whole_prefix(text, kLongestOutput);
    emit("output", field("Output", piece));
    text.remove_prefix(piece.size());
  }
}

}  // namespace minigo::tools
