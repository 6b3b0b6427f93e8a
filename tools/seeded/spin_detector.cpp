#include "tools/seeded/spin_detector.h"

#include <algorithm>
#include <bit>
#include <utility>

#include "runtime/chan/select.h"
#include "runtime/sync/mutex.h"
#include "runtime/types/hashing.h"
#include "vm/machine/machine.h"

namespace minigo::tools {
namespace {

using runtime::hash_bytes;
using runtime::SyncKind;

// Beyond these it would cost too much to look, and a loop is not recognised.
constexpr size_t kMostVisitsInTurn = 64;
constexpr size_t kMostComparedBytes = 64 << 10;

bool is_try_lock(SyncKind kind) {
  return kind == SyncKind::TryMutex || kind == SyncKind::TryRWMutex;
}

bool may_change_nothing(SyncKind kind) {
  using enum SyncKind;
  return kind == None || kind == Load || kind == Store || kind == Send || kind == Channel ||
         kind == Select || is_try_lock(kind);
}

uint64_t hash_of(std::span<const std::span<std::byte>> areas, uint64_t hash = 0) {
  for (const std::span<std::byte> area : areas) hash = hash_bytes(area.data(), area.size(), hash);
  return hash;
}

std::vector<std::span<std::byte>> local_stack_of(const vm::Goroutine& g) {
  std::vector<std::span<std::byte>> areas;
  for (vm::LocalStack* chunk = g.locals; chunk != vm::LocalStack::none(); chunk = chunk->previous) {
    areas.emplace_back(chunk->bottom(), chunk == g.locals ? chunk->depth() : chunk->capacity());
  }
  return areas;
}

size_t size_of(std::span<const std::span<std::byte>> areas) {
  size_t size = 0;
  for (const std::span<std::byte> area : areas) size += area.size();
  return size;
}

}  // namespace

// Who waits on a channel makes no difference to a poll, but only whether anybody does.
uint64_t SpinDetector::Poll::read() const {
  if (bytes != kChannel) return hash_bytes(object, bytes, 0);
  const auto& channel = *static_cast<const runtime::Channel*>(object);
  return channel.length << 3 | (channel.closed ? 4 : 0) | (channel.sendq.empty() ? 2 : 0) |
         (channel.recvq.empty() ? 1 : 0);
}

void SpinDetector::begin_run() {
  histories_.clear();
  step_ = {};
}

SpinDetector::History& SpinDetector::history_of(const Candidate& candidate) {
  if (candidate.id >= histories_.size()) histories_.resize(candidate.id + 1);
  return histories_[candidate.id];
}

// Returns false if the result depends on more than the polls show.
bool SpinDetector::add_polls(const runtime::SyncOperation& operation, std::vector<Poll>& polls) {
  const auto add_channel = [&](const runtime::Channel* channel) {
    if (channel != nullptr) polls.emplace_back(channel, Poll::kChannel);
    return channel == nullptr || channel->timer == nullptr;
  };
  const auto& [object, kind, number] = operation;
  if (kind == SyncKind::Send || kind == SyncKind::Channel) {
    return add_channel(static_cast<const runtime::Channel*>(object));
  }
  if (kind == SyncKind::Select) {
    const auto* cases = static_cast<const runtime::SelectCase*>(object);
    return std::all_of(cases, cases + number,
                       [&](const runtime::SelectCase& each) { return add_channel(each.channel); });
  }
  if (object == nullptr) return kind == SyncKind::None;
  polls.emplace_back(object, kind == SyncKind::TryMutex     ? sizeof(runtime::Mutex)
                             : kind == SyncKind::TryRWMutex ? sizeof(runtime::RWMutex)
                                                            : static_cast<size_t>(number));
  return true;
}

void SpinDetector::begin_step(const Candidate& candidate) {
  if (step_.goroutine != 0) histories_[step_.goroutine].visits.clear();
  History& history = history_of(candidate);
  step_ = {.goroutine = candidate.id, .first_poll = history.polls.size()};
  if (history.visits.empty() || !add_polls(candidate.next, history.polls)) return;
  step_.is_quiet = true;
  step_.native_calls = vm::goroutine_of(*candidate.g).native_calls;
  if (is_try_lock(candidate.next.kind)) ++step_.native_calls;
  step_.objects_hash = hash_of(history.objects);
}

bool SpinDetector::had_effect(const Candidate& candidate, const History& history) const {
  if (!step_.is_quiet || step_.goroutine != candidate.id) return true;
  const int yields = candidate.next.kind == SyncKind::None ? 1 : 0;
  return vm::goroutine_of(*candidate.g).native_calls !=
             static_cast<uint16_t>(step_.native_calls + yields) ||
         std::ranges::any_of(std::span(history.polls).subspan(step_.first_poll), &Poll::is_stale) ||
         hash_of(history.objects) != step_.objects_hash;
}

bool SpinDetector::end_step(runtime::M& m, const Candidate& candidate) {
  History& history = history_of(candidate);
  const bool goes_on = may_change_nothing(candidate.next.kind);
  if (!goes_on || had_effect(candidate, history) || history.visits.size() == kMostVisitsInTurn) {
    history.visits.clear();
    history.polls.clear();
  }
  // If it is another's, that has passed control to this one as a coroutine.
  if (step_.goroutine == candidate.id) step_ = {};
  return goes_on && add_visit(m, vm::goroutine_of(*candidate.g), history);
}

// Returns whether the goroutine has been in this state before.
bool SpinDetector::add_visit(runtime::M& m, const vm::Goroutine& g, History& history) {
  const std::vector<uint64_t>& words = live_state_.words_of(g, vm::Machine::of(m).code());
  history.objects.clear();
  for (const uint64_t word : words) {
    const auto* pointer = std::bit_cast<const void*>(word);
    const runtime::Heap& heap = m.scheduler.heap();
    if (heap.covers(pointer)) history.objects.push_back(heap.object_at(pointer));
  }
  const std::vector<std::span<std::byte>> locals = local_stack_of(g);
  if (size_of(history.objects) + size_of(locals) > kMostComparedBytes) {
    history.visits.clear();
    return false;
  }

  runtime::Random random = m.p->random;
  const uint64_t state =
      hash_of(locals, hash_bytes(words.data(), std::span(words).size_bytes(), random.next()));
  const auto earlier = std::ranges::find(history.visits, state, &Visit::state);
  const bool repeats = earlier != history.visits.end();
  if (repeats) {
    history.awaited.assign(history.polls.begin() + static_cast<ptrdiff_t>(earlier->first_poll),
                           history.polls.end());
    history.visits.clear();
    history.polls.clear();
  }
  history.visits.push_back({state, history.polls.size()});
  return repeats;
}

bool SpinDetector::has_news_for(const Candidate& candidate) const {
  return std::ranges::any_of(histories_[candidate.id].awaited, &Poll::is_stale);
}

}  // namespace minigo::tools
