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

// To a tenth of its unit: "850 ns", "1.5 ms", "20 s".
void append_duration(std::string& text, int64_t nanoseconds) {
  constexpr std::string_view kUnits[] = {" ns", " µs", " ms", " s"};
  int64_t tenth = 100;
  size_t unit = 1;
  if (nanoseconds < runtime::kMicrosecond) {
    append_number(text, "", nanoseconds);
    text += kUnits[0];
    return;
  }
  for (; unit + 1 < std::size(kUnits) && nanoseconds / tenth >= 10'000; ++unit) tenth *= 1000;
  const int64_t tenths = (nanoseconds / (tenth / 2) + 1) / 2;
  append_number(text, "", tenths / 10);
  if (tenths % 10 != 0) append_number(text, ".", tenths % 10);
  text += kUnits[unit];
}

// The goroutines of the event at `index` and of the silent ones of its kind that follow.
void append_group(const History& history, size_t index, std::string& text) {
  const std::vector<Event>& events = history.events;
  size_t count = 1;
  while (index + count < events.size() && events[index + count].sentence == Sentence::Silent &&
         events[index + count].kind == events[index].kind) {
    ++count;
  }
  const size_t shown = count <= kLongestGroup ? count : kLongestGroup - 1;
  for (size_t i = 0; i < shown; ++i) {
    append_number(text, i == 0 ? "G" : (i + 1 == count ? " and G" : ", G"), events[index + i].g);
  }
  if (shown == count) return;
  append_number(text, " and ", static_cast<int64_t>(count - shown));
  text += " more";
}

void fill_blank(const History& history, size_t index, std::string_view blank, std::string& text) {
  const Event& event = history.events[index];
  if (blank == "g") return append_number(text, "G", event.g);
  if (blank == "p") return append_number(text, "P", event.p);
  if (blank == "m") return append_number(text, "M", event.m);
  if (blank == "other") return append_number(text, "G", event.other);
  if (blank == "value") return append_number(text, "", event.value);
  if (blank == "duration") return append_duration(text, event.value);
  if (blank == "group") return append_group(history, index, text);
  if (blank == "object") {
    text += history.objects[event.object];
  } else {
    text += event.payload != nullptr ? *event.payload : kUnknownPayload;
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
  }
  if (!history.dropped.empty()) out << history.dropped << '\n';
  out << history.ending << '\n';
}

}  // namespace minigo::tools::trace
