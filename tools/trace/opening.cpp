#include "tools/trace/opening.h"

#include <algorithm>
#include <unordered_set>
#include <utility>

#include "tools/trace/collector_phases.h"

namespace minigo::tools::trace {
namespace {

// The latest pause or its end, and a sweep's end that may have been reported after it.
constexpr size_t kPhasesKept = 2;

constexpr size_t kFetchedAhead = 24;

bool is_on_p(Place place) { return place == Place::Runnext || place == Place::Ring; }

// Whether the second gives up what the first took, so that together they change no lock.
bool is_brief_hold(const Record& first, const Record& second) {
  return first.kind == EventKind::Lock && second.kind == EventKind::Unlock &&
         first.object == second.object && first.g == second.g;
}

}  // namespace

Opening::Fact Opening::fact_of(const Record& record) const {
  return {absorbed_,           record.value, record.object, record.site,
          record.library_call, record.g,     record.kind};
}

Record Opening::Fact::record() const {
  return {.value = value,
          .object = object,
          .site = site,
          .library_call = library_call,
          .g = g,
          .kind = kind};
}

[[gnu::flatten]] void Opening::absorb(std::span<const Record> records) {
  for (size_t index = 0; index < records.size(); ++index) {
    const Record& record = records[index];
    // They were written long ago, and have left the nearer caches.
    if (index + kFetchedAhead < records.size()) __builtin_prefetch(&record + kFetchedAhead, 1);
    ++counts_[static_cast<size_t>(record.kind)];
    ++absorbed_;
    if (index + 1 < records.size() && is_brief_hold(record, records[index + 1])) {
      goroutines_[record.g].identity.note(record);
    } else {
      absorb(record);
    }
  }
}

void Opening::absorb(const Record& record) {
  if (record.g != 0) {
    Goroutine& g = goroutines_[record.g];
    g.identity.note(record);
    if (record.is_on_lock()) return absorb_lock(record, g);
    if (record.kind == EventKind::ChannelWait) g.waits.push_back(fact_of(record));
    const Place place = destination_of(record);
    if (place != Place::NotCreated) return absorb_move(record, g, place);
  }
  if (record.is_on_channel()) return absorb_channel(record);
  if (record.kind == EventKind::Resize) procs_ = record.value;
  if (!changes_phase(record.kind)) return absorb_thread(record);
  if (phases_.size() == kPhasesKept) phases_.pop_front();
  phases_.push_back(record);
}

void Opening::absorb_move(const Record& record, Goroutine& g, Place place) {
  if (record.kind == EventKind::Ready) g.waits.clear();
  if (record.kind == EventKind::Run) entry(threads_, record.m).activity.order = 0;
  if (g.place == Place::Runnext) processors_[g.host].runnext = 0;
  if (place == Place::Runnext) {
    if (const uint64_t displaced = std::exchange(entry(processors_, record.p).runnext, record.g)) {
      goroutines_[displaced].place = Place::Moving;
      goroutines_[displaced].host = record.m;
    }
  }
  g.place = place;
  g.host = is_on_p(place) ? record.p : record.m;
  g.arrival = fact_of(record);
  if (place == Place::Ended && g.locks == 0) goroutines_.erase(record.g);
}

void Opening::absorb_thread(const Record& record) {
  switch (record.kind) {
    case EventKind::ThreadCreate:
      entry(threads_, record.value).is_alive = true;
      break;
    case EventKind::ThreadEnd:
      entry(threads_, record.m).is_alive = false;
      break;
    case EventKind::Acquire:
      entry(processors_, record.p).owner = record.m;
      entry(threads_, record.m).activity = {};
      break;
    case EventKind::HandOff:
      entry(processors_, record.p).owner = kNone;
      break;
    case EventKind::Release:
      entry(processors_, record.p).owner = kNone;
      [[fallthrough]];
    case EventKind::MarkEnd:
      entry(threads_, record.m).activity = {};
      break;
    case EventKind::ThreadSpin:
    case EventKind::ThreadPark:
    case EventKind::ThreadPoll:
    case EventKind::MarkStart:
      entry(threads_, record.m).activity = fact_of(record);
      break;
    default:
      break;
  }
}

void Opening::absorb_channel(const Record& record) {
  Channel& channel = entry(channels_, record.object->index);
  switch (record.kind) {
    case EventKind::ChannelMake:
      channel.making = fact_of(record);
      break;
    case EventKind::ChannelClose:
      channel.is_closed = true;
      break;
    case EventKind::ChannelSend:
    case EventKind::ChannelReceive:
    case EventKind::ChannelDrain:
      channel.buffer.apply(record.kind, record.other != 0, record.value, record.sent());
      channel.length = record.value;
      if (record.other != 0) goroutines_[record.other].waits.clear();
      break;
    default:
      break;
  }
}

void Opening::absorb_lock(const Record& record, Goroutine& g) {
  Holders& holders = entry(locks_, record.object->index);
  if (record.kind == EventKind::ReadUnlock) {
    // Go lets one goroutine give up what another took.
    size_t index = holders.size();
    while (index > 1 && holders[index - 1].g != record.g) --index;
    if (index > 0) release(holders, index - 1);
    return;
  }
  // Any that a new holder excludes held the lock before the program assigned a new one over it.
  while (!holders.empty() &&
         (record.kind != EventKind::ReadLock || holders.back().kind == EventKind::Lock)) {
    release(holders, holders.size() - 1);
  }
  if (record.kind == EventKind::Unlock) return;
  holders.push_back(fact_of(record));
  ++g.locks;
}

void Opening::release(Holders& holders, size_t index) {
  const uint64_t id = holders[index].g;
  Goroutine& holder = goroutines_[id];
  if (--holder.locks == 0 && holder.place == Place::Ended) goroutines_.erase(id);
  holders.erase(holders.begin() + static_cast<ptrdiff_t>(index));
}

void Opening::forget(const Object& object) {
  if (object.index < channels_.size()) channels_[object.index] = {};
  if (object.index >= locks_.size()) return;
  for (Holders& holders = locks_[object.index]; !holders.empty();) {
    release(holders, holders.size() - 1);
  }
}

void Opening::prepend_to(Recording& recording) const {
  if (absorbed_ == 0) return;
  recording.dropped = counts_;
  std::deque<Record> out = {{.value = procs_, .kind = EventKind::Resize}};
  add_threads(out);
  add_channels(recording.records, out);
  add_goroutines(out);
  add_activities(out);
  goroutines_.for_each(
      [&](uint64_t id, const Goroutine& g) { recording.identities.emplace_back(id, g.identity); });

  recording.opening_size = out.size();
  const int64_t time = recording.records.front().time;
  for (; !out.empty(); out.pop_back()) recording.records.emplace_front(out.back()).time = time;
}

// A close has served all who waited on that channel, though they may not have been woken yet.
bool Opening::is_waiting(const Goroutine& g) const {
  return std::ranges::none_of(
      g.waits, [&](const Fact& wait) { return channels_.at(wait.object->index).is_closed; });
}

int16_t Opening::p_of(int32_t m) const {
  const auto found = std::ranges::find(processors_, m, &Processor::owner);
  const bool has_one = m != kNone && found != processors_.end();
  return static_cast<int16_t>(has_one ? found - processors_.begin() : kNone);
}

void Opening::add_threads(std::deque<Record>& out) const {
  for (int32_t m = 0; m < std::ssize(threads_); ++m) {
    if (!threads_[m].is_alive) continue;
    out.push_back({.value = m, .kind = EventKind::ThreadCreate});
    if (p_of(m) != kNone) out.push_back({.m = m, .p = p_of(m), .kind = EventKind::Acquire});
  }
}

// Most channels of a long run are garbage. Those that are empty and never used again are left out.
void Opening::add_channels(const std::deque<Record>& later, std::deque<Record>& out) const {
  std::unordered_set<const Object*> used;
  goroutines_.for_each([&](uint64_t, const Goroutine& g) {
    for (const Fact& wait : g.waits) used.insert(wait.object);
  });
  for (const Record& record : later) {
    if (record.is_on_channel()) used.insert(record.object);
  }
  std::vector<const Channel*> shown;
  for (const Channel& channel : channels_) {
    const Object* object = channel.making.object;
    if (object != nullptr && (channel.length > 0 || used.contains(object))) {
      shown.push_back(&channel);
    }
  }
  std::ranges::sort(shown, {}, [](const Channel* channel) { return channel->making.order; });

  for (const Channel* channel : shown) {
    const Object* object = channel->making.object;
    out.emplace_back(channel->making.record()).g = 0;
    const int64_t size = channel->buffer.size();
    for (int64_t i = 0; i < size; ++i) {
      out.push_back({.value = channel->length - size + i + 1,
                     .object = object,
                     .kind = EventKind::ChannelSend,
                     .has_payload = true,
                     .payload = channel->buffer[i]});
    }
    if (channel->is_closed) out.push_back({.object = object, .kind = EventKind::ChannelClose});
  }
}

// In the order in which they happened, which is the order of every queue.
void Opening::add_goroutines(std::deque<Record>& out) const {
  std::vector<std::pair<const Fact*, const Goroutine*>> facts;
  goroutines_.for_each([&](uint64_t, const Goroutine& g) {
    facts.emplace_back(&g.arrival, &g);
    if (!is_waiting(g)) return;
    for (const Fact& wait : g.waits) facts.emplace_back(&wait, nullptr);
  });
  for (const Holders& holders : locks_) {
    for (const Fact& taking : holders) facts.emplace_back(&taking, nullptr);
  }
  std::ranges::sort(facts, {}, [](const auto& fact) { return fact.first->order; });
  for (const auto& [fact, g] : facts) out.push_back(g != nullptr ? arrival_of(*g) : fact->record());
}

Record Opening::arrival_of(const Goroutine& g) const {
  Record record = g.arrival.record();
  if (is_on_p(g.place)) record.p = static_cast<int16_t>(g.host);
  if (g.place != Place::Moving && g.place != Place::Running && g.place != Place::Syscall) {
    return record;
  }
  // Several kinds of event lead to each of these places. The ones chosen have no other effect.
  const EventKind kind = g.place == Place::Moving    ? EventKind::Yield
                         : g.place == Place::Running ? EventKind::Run
                                                     : EventKind::SyscallEnter;
  return {.g = record.g, .m = g.host, .p = p_of(g.host), .kind = kind};
}

void Opening::add_activities(std::deque<Record>& out) const {
  for (const Record& phase : phases_) {
    // Only the thread of a pause that is still going on is busy with it.
    const bool is_busy = &phase == &phases_.back() && phase.kind == EventKind::CollectionStart;
    out.push_back(is_busy ? phase : Record{.value = phase.value, .kind = phase.kind});
  }
  for (int32_t m = 0; m < std::ssize(threads_); ++m) {
    if (!threads_[m].is_alive || threads_[m].activity.order == 0) continue;
    Record& record = out.emplace_back(threads_[m].activity.record());
    record.m = m;
    record.p = p_of(m);
  }
}

}  // namespace minigo::tools::trace
