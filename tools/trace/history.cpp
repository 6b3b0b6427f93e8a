#include "tools/trace/history.h"

#include <fmt/core.h>

#include <algorithm>
#include <numeric>
#include <utility>

#include "runtime/sched/clock.h"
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
  uint32_t next = 0;  // The index of the act's next event, or zero.
  bool is_first = true;
};

// Bringing an act's events forward keeps cause before effect, since the thread held all of the
// goroutines concerned by the time that it reported the first.
std::vector<Link> link_acts(const Recording& recording) {
  struct Act {
    const Record* first = nullptr;
    uint32_t last = 0;
    int64_t parts = 0;
  };
  std::vector<Act> act_of_m;
  std::vector<Link> links(recording.records.size());
  for (uint32_t index = 1; index < recording.opening_size; ++index) {
    links[index - 1].next = index;
    links[index].is_first = false;
  }
  for (auto index = static_cast<uint32_t>(recording.opening_size); index < links.size(); ++index) {
    const Record& record = recording.records[index];
    if (record.m == kNone) continue;
    Act& act = entry(act_of_m, record.m);
    if (act.first != nullptr && continues(*act.first, record, act.parts++)) {
      links[std::exchange(act.last, index)].next = index;
      links[index].is_first = false;
    } else {
      act = {&record, index, 1};
    }
  }
  return links;
}

// A large collection is marked in thousands of short turns. Those of one thread that follow each
// other closely become one, if all it did between them was to look for work.
void join_marking_turns(std::deque<Record>& records) {
  constexpr int64_t kLongestGap = runtime::kMillisecond;
  struct Thread {
    const Record* start = nullptr;  // Of its latest turn.
    size_t last = 0;                // Its latest record, but for spinning.
    std::vector<size_t> spins;      // Since then.
    int64_t earlier_bytes = 0;
  };
  std::vector<Thread> threads;
  std::vector<bool> is_joined(records.size());
  for (size_t index = 0; index < records.size(); ++index) {
    Record& record = records[index];
    if (record.m == kNone) continue;
    Thread& thread = entry(threads, record.m);
    if (record.kind == EventKind::ThreadSpin) {
      thread.spins.push_back(index);
      continue;
    }
    const size_t last = std::exchange(thread.last, index);
    const std::vector<size_t> spins = std::exchange(thread.spins, {});
    if (record.kind == EventKind::MarkEnd) record.value += std::exchange(thread.earlier_bytes, 0);
    if (record.kind != EventKind::MarkStart) continue;
    const Record* start = std::exchange(thread.start, &record);
    const Record& end = records[last];
    if (start != nullptr && start->value == record.value && start->g == record.g &&
        end.kind == EventKind::MarkEnd && record.time - end.time <= kLongestGap) {
      is_joined[last] = is_joined[index] = true;
      for (const size_t spin : spins) is_joined[spin] = true;
      thread.earlier_bytes = end.value;
    }
  }
  size_t kept = 0;
  for (size_t index = 0; index < records.size(); ++index) {
    if (!is_joined[index]) records[kept++] = records[index];
  }
  records.resize(kept);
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
      "The trace kept the last {} events and dropped the {} before them ({}). --trace-events "
      "raises the limit.",
      recording.records.size() - recording.opening_size, total, kinds);
}

}  // namespace

History make_history(Recording recording, Ending ending) {
  History history{.opening_size = recording.opening_size,
                  .is_seeded = recording.is_seeded,
                  .dropped = describe_dropped(recording),
                  .ending = std::move(ending)};
  join_marking_turns(recording.records);
  history.events.reserve(recording.records.size());
  Names names(history, recording);
  Narrator narrator(history);
  const std::vector<Link> links = link_acts(recording);
  int64_t time = 0;
  for (uint32_t first = 0; first < links.size(); ++first) {
    if (!links[first].is_first) continue;
    time = std::max(time, recording.records[first].time);
    const size_t start = history.events.size();
    uint32_t index = first;
    do {
      const Record& record = recording.records[index];
      Event& event = history.events.emplace_back();
      event.object = names.object_of(record);
      narrator.tell(record, event);
      event.site = names.site_of(record, event.g);
      event.time = time;
      if (index != first) Narrator::merge(history.events[start], event);
      index = links[index].next;
    } while (index != 0);
  }
  if (history.opening_size != 0) history.events.front().sentence = Sentence::Opening;
  names.finish();
  return history;
}

}  // namespace minigo::tools::trace
