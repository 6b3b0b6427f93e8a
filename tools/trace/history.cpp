#include "tools/trace/history.h"

#include <fmt/core.h>

#include <algorithm>
#include <numeric>
#include <utility>

#include "tools/trace/names.h"
#include "tools/trace/narrator.h"

namespace minigo::tools::trace {
namespace {

// Whether `next`, the following event of the same thread, is part of the operation that `first`
// began.
bool continues(const Record& first, const Record& next, int64_t parts) {
  switch (first.kind) {
    case EventKind::Steal:
      return next.kind == EventKind::Steal || next.kind == EventKind::QueueLocal;
    case EventKind::Overflow:
      return next.kind == EventKind::QueueGlobal && parts <= first.value;
    case EventKind::Batch:
      return next.kind == EventKind::QueueLocal && parts < first.value;
    case EventKind::QueueRunnext:
      return next.kind == EventKind::QueueLocal && parts == 1;
    default:
      return false;
  }
}

struct Link {
  uint32_t next = 0;  // The number of the act's next event, or zero.
  bool is_first = true;
};

// Bringing an act's events forward keeps cause before effect, since the thread held all of the
// goroutines concerned by the time that it reported the first.
std::vector<Link> link_acts(const std::vector<const Record*>& records) {
  struct Act {
    const Record* first = nullptr;
    uint32_t last = 0;
    int64_t parts = 0;
  };
  std::vector<Act> act_of_m;
  std::vector<Link> links(records.size());
  for (const Record* record : records) {
    if (record->m == kNone) continue;
    Act& act = entry(act_of_m, record->m);
    if (act.first != nullptr && continues(*act.first, *record, act.parts++)) {
      links[std::exchange(act.last, record->number)].next = record->number;
      links[record->number].is_first = false;
    } else {
      act = {record, record->number, 1};
    }
  }
  return links;
}

std::string describe_dropped(const Recording& recording) {
  const auto& dropped = recording.dropped;
  const uint64_t total = std::accumulate(dropped.begin(), dropped.end(), uint64_t{0});
  if (total == 0) return {};
  std::string kinds;
  for (size_t kind = 0; kind < kEventKinds; ++kind) {
    if (dropped[kind] == 0) continue;
    kinds += fmt::format("{}{} {}", kinds.empty() ? "" : ", ", dropped[kind],
                         name(static_cast<EventKind>(kind)));
  }
  return fmt::format(
      "The trace kept the first {} events and dropped the {} after them ({}). --trace-events "
      "raises the limit.",
      recording.records.size(), total, kinds);
}

}  // namespace

History make_history(const Recording& recording, std::string ending) {
  History history{.is_seeded = recording.is_seeded,
                  .dropped = describe_dropped(recording),
                  .ending = std::move(ending)};
  history.events.reserve(recording.records.size());
  Names names(history);
  Narrator narrator;
  const std::vector<Link> links = link_acts(recording.records);
  int64_t time = 0;
  for (const Record* first : recording.records) {
    if (!links[first->number].is_first) continue;
    time = std::max(time, first->time);
    const size_t start = history.events.size();
    uint32_t number = first->number;
    do {
      const Record& record = *recording.records[number];
      Event& event = history.events.emplace_back(narrator.tell(record));
      event.time = time;
      names.fill_in(record, event);
      if (&record != first) Narrator::merge(history.events[start], event);
      number = links[number].next;
    } while (number != 0);
  }
  names.finish();
  history.end_time = history.dropped.empty() ? std::max(time, recording.end_time) : time;
  return history;
}

}  // namespace minigo::tools::trace
