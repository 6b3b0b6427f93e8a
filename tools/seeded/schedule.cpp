#include "tools/seeded/schedule.h"

#include <fmt/core.h>

#include <algorithm>
#include <charconv>
#include <iomanip>
#include <set>
#include <sstream>

#include "base/text/splitting.h"
#include "base/text/words.h"

namespace minigo::tools {
namespace {

std::string in_quotes(const std::string& text) {
  std::ostringstream stream;
  stream << std::quoted(text);
  return stream.str();
}

// The goroutines that the choices name, and their ancestors.
std::set<uint64_t> named_goroutines(const Schedule& schedule) {
  std::set<uint64_t> named;
  for (const Choice& choice : schedule.choices) {
    uint64_t goroutine = choice.moment.goroutine;
    while (schedule.starts.contains(goroutine) && named.insert(goroutine).second) {
      goroutine = schedule.starts.at(goroutine).goroutine;
    }
  }
  return named;
}

std::string line_of(const Choice& choice) {
  const Moment& moment = choice.moment;
  switch (choice.kind) {
    case Choice::Kind::Run:
      return fmt::format("run {}\n", moment.goroutine);
    case Choice::Kind::RunUntil:
      return fmt::format("run {} until {}\n", moment.goroutine, describe(moment));
    case Choice::Kind::Select:
      return fmt::format("select {} case {} at {}\n", moment.goroutine, choice.select_case + 1,
                         describe(moment));
    case Choice::Kind::Stall:
      break;
  }
  return "stall\n";
}

// The words of one line.
class LineReader {
 public:
  LineReader(std::string_view text, int number) : rest_(base::trim(text)), number_(number) {}

  int number() const { return number_; }
  bool is_at_end() const { return rest_.empty(); }

  [[noreturn]] void fail(std::string_view message) const {
    throw ScheduleError(fmt::format("{}: {}", number_, message));
  }
  [[noreturn]] void fail_for_want_of(std::string_view what) const {
    fail(fmt::format("expected {}, found {}", what,
                     is_at_end() ? "the end of the line" : fmt::format("{:?}", next_word())));
  }

  bool accept(std::string_view word) {
    if (next_word() != word) return false;
    skip(word.size());
    return true;
  }
  void expect(std::string_view word) {
    if (!accept(word)) fail_for_want_of(word);
  }

  uint64_t count(int64_t least = 0) {
    const std::string_view word = next_word();
    int64_t value = -1;
    if (std::from_chars(word.begin(), word.end(), value).ptr != word.end() || value < least) {
      fail_for_want_of(fmt::format("a number from {} up", least));
    }
    skip(word.size());
    return static_cast<uint64_t>(value);
  }

  std::string text() {
    std::istringstream stream{std::string(rest_)};
    std::string value;
    if (!rest_.starts_with('"') || !(stream >> std::quoted(value))) fail_for_want_of("quoted text");
    skip(static_cast<size_t>(stream.tellg()));
    return value;
  }

  Moment moment(uint64_t goroutine) {
    Site site{.text = text()};
    if (accept("in")) site.function = text();
    if (accept("inside")) site.library_function = text();
    return {goroutine, Site::intern(std::move(site)), accept("visit") ? count(1) : 1};
  }

 private:
  std::string_view next_word() const { return rest_.substr(0, rest_.find_first_of(base::kBlanks)); }
  void skip(size_t bytes) { rest_ = base::trim_start(rest_.substr(std::min(bytes, rest_.size()))); }

  std::string_view rest_;
  int number_;
};

uint64_t read_goroutine(LineReader& line, const Schedule& schedule) {
  const uint64_t goroutine = line.count(1);
  if (goroutine != 1 && !schedule.starts.contains(goroutine)) {
    line.fail(fmt::format("no earlier line declares goroutine {}", goroutine));
  }
  return goroutine;
}

void read_start(LineReader& line, Schedule& schedule) {
  const uint64_t goroutine = line.count(2);
  line.expect("from");
  const uint64_t parent = line.accept("runtime") ? 0 : read_goroutine(line, schedule);
  line.expect("at");
  if (!schedule.starts.emplace(goroutine, line.moment(parent)).second) {
    line.fail(fmt::format("goroutine {} is declared twice", goroutine));
  }
}

Choice read_choice(LineReader& line, const Schedule& schedule) {
  if (line.accept("stall")) return {.kind = Choice::Kind::Stall};
  if (line.accept("run")) {
    const uint64_t goroutine = read_goroutine(line, schedule);
    if (line.accept("until")) return {Choice::Kind::RunUntil, line.moment(goroutine)};
    return {Choice::Kind::Run, {goroutine}};
  }
  if (!line.accept("select")) line.fail_for_want_of("a setting, goroutine, run, select or stall");
  const uint64_t goroutine = read_goroutine(line, schedule);
  line.expect("case");
  const auto select_case = static_cast<uint32_t>(line.count(1) - 1);
  line.expect("at");
  return {Choice::Kind::Select, line.moment(goroutine), select_case};
}

void read_line(LineReader& line, Schedule& schedule) {
  if (line.accept("seed")) {
    schedule.seed = line.count();
  } else if (line.accept("max-stall")) {
    schedule.longest_stall = static_cast<int64_t>(line.count());
    line.expect("ns");
  } else if (line.accept("steps")) {
    schedule.steps = line.count();
  } else if (line.accept("ignore-leaks")) {
    schedule.finds_leaks = false;
  } else if (line.accept("spinning-waits")) {
    schedule.waits_in_spins = true;
  } else if (line.accept("faults")) {
    const std::optional<Faults> faults = Faults::parse(line.text());
    if (!faults) line.fail("the faults must be short, delay, reset or all");
    schedule.faults = *faults;
  } else if (line.accept("test")) {
    schedule.test = line.text();
  } else if (line.accept("goroutine")) {
    read_start(line, schedule);
  } else {
    schedule.choices.push_back(read_choice(line, schedule));
    schedule.choices.back().line = line.number();
  }
  if (!line.is_at_end()) line.fail_for_want_of("the end of the line");
}

void read_heading(LineReader line) {
  if (!line.accept("minigo") || !line.accept("schedule")) line.fail("this is not a schedule");
  if (const uint64_t version = line.count(); version != Schedule::kVersion) {
    line.fail(fmt::format("the schedule has version {}, and this minigo reads version {}", version,
                          Schedule::kVersion));
  }
}

}  // namespace

std::string describe(const Moment& moment) {
  const Site& site = *moment.site;
  std::string text = in_quotes(site.text);
  if (!site.function.empty()) text += " in " + in_quotes(site.function);
  if (!site.library_function.empty()) text += " inside " + in_quotes(site.library_function);
  return moment.visit == 1 ? text : fmt::format("{} visit {}", text, moment.visit);
}

std::string to_text(const Schedule& schedule, std::string_view comment) {
  std::string text = fmt::format("minigo schedule {}\n# {}\nseed {}\nmax-stall {} ns\nsteps {}\n",
                                 Schedule::kVersion, comment, schedule.seed, schedule.longest_stall,
                                 schedule.steps);
  if (!schedule.finds_leaks) text += "ignore-leaks\n";
  if (schedule.waits_in_spins) text += "spinning-waits\n";
  if (!schedule.faults.text().empty()) text += "faults " + in_quotes(schedule.faults.text()) + '\n';
  if (!schedule.test.empty()) text += "test " + in_quotes(schedule.test) + '\n';
  text += '\n';
  for (const uint64_t goroutine : named_goroutines(schedule)) {
    const Moment& start = schedule.starts.at(goroutine);
    text += fmt::format("goroutine {} from {} at {}\n", goroutine,
                        start.goroutine == 0 ? "runtime" : std::to_string(start.goroutine),
                        describe(start));
  }
  if (!text.ends_with("\n\n")) text += '\n';
  for (const Choice& choice : schedule.choices) text += line_of(choice);
  return schedule.choices.empty() ? text + "# The default order is enough.\n" : text;
}

Schedule parse_schedule(std::string_view text) {
  constexpr std::string_view kByteOrderMark = "\xef\xbb\xbf";
  if (text.starts_with(kByteOrderMark)) text.remove_prefix(kByteOrderMark.size());
  const std::vector<std::string_view> lines = base::split(text, '\n');
  read_heading({lines.front(), 1});
  Schedule schedule;
  for (size_t i = 1; i < lines.size(); ++i) {
    LineReader line(lines[i], static_cast<int>(i + 1));
    if (!line.is_at_end() && !base::trim(lines[i]).starts_with('#')) read_line(line, schedule);
  }
  return schedule;
}

}  // namespace minigo::tools
