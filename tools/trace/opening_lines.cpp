// The machine as a trace opens, in words: a line for each queue, buffer and lock.
#include <fmt/core.h>

#include <unordered_map>

#include "runtime/sched/g.h"
#include "tools/trace/collector_phases.h"
#include "tools/trace/forms.h"

namespace minigo::tools::trace {
namespace {

// One member of the list that has this heading. No heading means that there is nothing to say.
struct Item {
  std::string heading, member;
};

Item item_of_place(const History& history, const Event& event, const std::string& g) {
  switch (event.place) {
    case Place::Runnext:
      return {fmt::format("P{}'s runnext", event.p), g};
    case Place::Ring:
      return {fmt::format("P{}'s ring", event.p), g};
    case Place::Global:
      return {"The global queue", g};
    case Place::Moving:
      return {"On the way to a queue", g};
    case Place::Running:
      return {"Running", fmt::format("{} on M{}", g, event.m)};
    case Place::Syscall:
      return {"In system calls", fmt::format("{} on M{}", g, event.m)};
    case Place::Parked: {
      const std::string_view object = history.objects[event.object].name;
      return {fmt::format("Parked in {}{}{}", kWaitReasons[event.value],
                          object.empty() ? "" : " on ", object),
              g};
    }
    default:
      return {};
  }
}

Item item_of(const History& history, const Event& event) {
  const std::string g = fmt::format("G{}", history.goroutines[event.g].id);
  const std::string& object = history.objects[event.object].name;
  switch (event.kind) {
    case EventKind::Resize:
      return {"GOMAXPROCS", std::to_string(event.value)};
    case EventKind::Acquire:
      return {"Ps that have an M", fmt::format("P{} with M{}", event.p, event.m)};
    case EventKind::ChannelSend:
      return {"The buffer of " + object, history.payloads[event.payload]};
    case EventKind::ChannelClose:
      return {"Closed", object};
    case EventKind::ChannelWait:
      return {fmt::format("The {} of {}", event.value != 0 ? "sendq" : "recvq", object), g};
    case EventKind::Lock:
      return {"Holding " + object, g};
    case EventKind::ReadLock:
      return {fmt::format("Holding {} for reading", object), g};
    case EventKind::MarkStart:
      return {"Marking", fmt::format("M{}", event.m)};
    default:
      return item_of_place(history, event, g);
  }
}

}  // namespace

std::vector<std::string> opening_lines(const History& history) {
  std::vector<std::string> lines;
  std::unordered_map<std::string, size_t> line_of;
  std::string_view phase;
  for (size_t index = 0; index < history.opening_size; ++index) {
    const Event& event = history.events[index];
    if (changes_phase(event.kind)) phase = kPhaseNames[event.value];
    const auto [heading, member] = item_of(history, event);
    if (heading.empty()) continue;
    const auto [line, is_new] = line_of.try_emplace(heading, lines.size());
    if (is_new) lines.push_back(heading);
    lines[line->second].append(is_new ? ": " : ", ").append(member);
  }
  if (!phase.empty()) lines.push_back(fmt::format("The collector: {}", phase));
  return lines;
}

}  // namespace minigo::tools::trace
