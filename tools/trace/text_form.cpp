// The trace as sentences, one to a line.
#include <algorithm>

#include "runtime/sched/clock.h"
#include "tools/trace/forms.h"

namespace minigo::tools::trace {
namespace {

void append_number(std::string& text, std::string_view prefix, int64_t number) {
  char digits[24];
  text.append(prefix).append(digits, std::to_chars(digits, std::end(digits), number).ptr);
}

using Units = std::array<std::string_view, 4>;  // Each is a thousand of the one before.
constexpr Units kTimeUnits = {" ns", " µs", " ms", " s"};
constexpr Units kSizeUnits = {" B", " kB", " MB", " GB"};

// To a tenth of its unit: "850 ns", "1.5 ms", "20 s".
void append_amount(std::string& text, int64_t amount, const Units& units) {
  if (amount < 1000) {
    append_number(text, "", amount);
    text += units[0];
    return;
  }
  int64_t tenth = 100;
  size_t unit = 1;
  for (; unit + 1 < units.size() && amount / tenth >= 10'000; ++unit) tenth *= 1000;
  const int64_t tenths = (amount / (tenth / 2) + 1) / 2;
  append_number(text, "", tenths / 10);
  if (tenths % 10 != 0) append_number(text, ".", tenths % 10);
  text += units[unit];
}

// With its noun, so that it is not taken for one of the values.
void append_count(std::string& text, int64_t count) {
  if (count != 0) append_number(text, "", count);
  text += count == 0 ? "no values" : (count == 1 ? " value" : " values");
}

void append_goroutine(const History& history, uint32_t g, std::string& text) {
  append_number(text, "G", static_cast<int64_t>(history.goroutines[g].id));
}

// The goroutines of the event at `index` and of the silent ones of its kind that follow.
void append_group(const History& history, size_t index, std::string& text) {
  const std::vector<Event>& events = history.events;
  size_t count = 1;
  while (index + count < events.size() && events[index + count].sentence == Sentence::Silent &&
         events[index + count].kind == events[index].kind) {
    ++count;
  }
  for (size_t i = 0; i < count; ++i) {
    if (i > 0) text += i + 1 == count ? " and " : ", ";
    append_goroutine(history, events[index + i].g, text);
  }
}

void fill_blank(const History& history, size_t index, std::string_view blank, std::string& text) {
  const Event& event = history.events[index];
  if (blank == "g") return append_goroutine(history, event.g, text);
  if (blank == "p") return append_number(text, "P", event.p);
  if (blank == "m") return append_number(text, "M", event.m);
  if (blank == "other") return append_goroutine(history, event.other, text);
  if (blank == "value") return append_number(text, "", event.value);
  if (blank == "count") return append_count(text, event.value);
  if (blank == "duration") return append_amount(text, event.value, kTimeUnits);
  if (blank == "bytes") return append_amount(text, event.value, kSizeUnits);
  if (blank == "group") return append_group(history, index, text);
  if (blank == "object") {
    text += history.objects[event.object].name;
  } else if (blank == "message") {
    text += history.ending.message;
  } else {
    text += history.payloads[blank == "taken" ? event.taken : event.payload];
  }
}

// Milliseconds to the nanosecond, aligned for a run of up to 100 s.
void append_time(std::string& text, int64_t nanoseconds) {
  constexpr size_t kWidth = 12;
  append_number(text, "", nanoseconds / runtime::kMillisecond);
  const size_t point = text.size();
  append_number(text, "", nanoseconds % runtime::kMillisecond + runtime::kMillisecond);
  text[point] = '.';
  text.insert(0, kWidth - std::min(kWidth, text.size()), ' ');
  text += " ms  ";
}

}  // namespace

void append_sentence(const History& history, size_t index, std::string& text) {
  std::string_view rest = kSentences[static_cast<size_t>(history.events[index].sentence)];
  for (size_t open = rest.find('{'); open != rest.npos; open = rest.find('{')) {
    const size_t close = rest.find('}', open);
    text += rest.substr(0, open);
    fill_blank(history, index, rest.substr(open + 1, close - open - 1), text);
    rest.remove_prefix(close + 1);
  }
  text += rest;
}

void write_text(const History& history, const Subject&, Output& out) {
  if (!history.dropped.empty()) out << history.dropped << '\n';
  std::string line;
  for (size_t index = 0; index < history.events.size(); ++index) {
    const Event& event = history.events[index];
    if (event.sentence == Sentence::Silent) continue;
    line.clear();
    append_time(line, event.time);
    append_sentence(history, index, line);
    out << line;
    if (event.site != 0) out << "  (" << history.sites[event.site].label << ')';
    out << '\n';
    if (event.sentence != Sentence::Opening) continue;
    const std::string indent(line.find(" ms  ") + std::size(" ms    ") - 1, ' ');
    for (const std::string& state : opening_lines(history)) out << indent << state << '\n';
  }
  if (!history.ending.report.empty()) out << '\n' << history.ending.report << '\n';
  out << history.ending.summary << '\n';
}

}  // namespace minigo::tools::trace
