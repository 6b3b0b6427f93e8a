// A select locks all its channels, in address order so that two selects cannot deadlock, and tries
// the cases in a random order. If none is ready it queues a waiter for each and parks. The first
// waker to claim the G completes that case; the G itself then removes the other waiters.
#include "runtime/chan/select.h"

#include <algorithm>
#include <array>
#include <memory>
#include <mutex>

#include "runtime/chan/transfer.h"
#include "runtime/sched/goroutine.h"
#include "runtime/sched/scheduler.h"

namespace minigo::runtime {
namespace {

// Scratch space, which only an unusually wide select takes from the C++ heap.
template <typename T>
class Scratch {
 public:
  explicit Scratch(size_t size) : large_(size > kInPlace ? new T[size] : nullptr) {}
  T* data() { return large_ == nullptr ? in_place_.data() : large_.get(); }

 private:
  static constexpr size_t kInPlace = 16;
  std::array<T, kInPlace> in_place_;
  std::unique_ptr<T[]> large_;
};

class ChannelLocks {
 public:
  explicit ChannelLocks(std::span<const SelectCase> cases)
      : scratch_(cases.size()), begin_(scratch_.data()), end_(begin_) {
    for (const SelectCase& each : cases) {
      if (each.channel != nullptr) *end_++ = each.channel;
    }
    if (!std::is_sorted(begin_, end_)) std::sort(begin_, end_);
    end_ = std::unique(begin_, end_);
    for (Channel** each = begin_; each != end_; ++each) (*each)->lock.lock();
  }
  ~ChannelLocks() { unlock(); }

  void unlock() {
    while (end_ != begin_) (*--end_)->lock.unlock();
  }

 private:
  Scratch<Channel*> scratch_;
  Channel** begin_;
  Channel** end_;
};

void choose(G& g, uint64_t* chosen, uint64_t number) {
  *chosen = number;
  emit(*g.m, EventKind::Select, &g, nullptr, static_cast<int64_t>(number));
}

// Spares the lock for the common poll of a channel that nothing has happened to. `closed` is read
// last: a channel never reopens, so it was also open when it was seen to be empty or full.
bool would_certainly_block(const SelectCase& only) {
  Channel* channel = only.channel;
  if (channel == nullptr) return true;
  bool blocks = false;
  if (channel->capacity == 0) {
    blocks = (only.is_send != 0 ? channel->recvq : channel->sendq).seems_empty();
  } else {
    blocks = channel->length.load() == (only.is_send != 0 ? channel->capacity : 0);
  }
  return blocks && !channel->closed.load();
}

// Shuffles as it goes, so the first ready case is uniform among the ready ones.
Transfer try_cases(M& m, std::span<const SelectCase> cases, uint64_t* ok, uint32_t& number) {
  Scratch<uint32_t> scratch(cases.size());
  uint32_t* untried = scratch.data();
  uint32_t count = 0;
  for (uint32_t i = 0; i < cases.size(); ++i) {
    const Channel* channel = cases[i].channel;
    if (channel == nullptr) continue;
    const bool may_be_ready =
        channel->closed.load(std::memory_order_relaxed) ||
        (cases[i].is_send != 0 ? !channel->recvq.empty() || buffered(*channel) < channel->capacity
                               : !channel->sendq.empty() || buffered(*channel) > 0);
    if (may_be_ready) untried[count++] = i;
  }
  while (count > 0) {
    const size_t place = count == 1 ? 0 : m.scheduler.policy().pick_case(m, {untried, count});
    number = untried[place];
    untried[place] = untried[--count];
    const SelectCase& each = cases[number];
    const Transfer transfer = each.is_send != 0 ? try_send(m, *each.channel, each.value)
                                                : try_receive(m, *each.channel, each.value, ok);
    if (transfer.kind != Transfer::Kind::WouldBlock) return transfer;
  }
  return {};
}

void leave_queues(G& g) {
  const auto winner = static_cast<uint32_t>(g.select_winner.load(std::memory_order_relaxed));
  for (uint32_t i = 0; i < g.select_count; ++i) {
    if (i != winner && g.select_waiters[i].object != nullptr) remove_waiter(g.select_waiters[i]);
  }
  g.select_count = 0;
  g.select_winner.store(G::kUndecided, std::memory_order_relaxed);
  choose(g, g.result, winner);
}

Outcome finish_select(G& g) {
  leave_queues(g);
  return Outcome::done();
}

void reserve_waiters(G& g, uint32_t count) {
  if (count <= g.select_capacity) return;
  g.select_waiters = std::make_unique<Waiter[]>(count);
  g.select_capacity = count;
  for (uint32_t i = 0; i < count; ++i) g.select_waiters[i].g = &g;
}

Outcome wait_on_all(G& g, std::span<const SelectCase> cases, uint64_t* chosen, uint64_t* ok) {
  reserve_waiters(g, static_cast<uint32_t>(cases.size()));
  WakeSource source = WakeSource::OwnBubble;
  for (const SelectCase& each : cases) {
    Waiter& waiter = g.select_waiters[g.select_count++];
    waiter.object = nullptr;
    if (each.channel != nullptr) {
      enqueue(*g.m, *each.channel, waiter, each.is_send != 0, each.value, ok);
      if (each.channel->bubble == kNoBubble) source = WakeSource::Anywhere;
    }
  }
  g.result = chosen;
  g.continuation = finish_select;
  return park(g, WaitReason::Select, nullptr, source);
}

// Go compiles a select with one channel to a plain send or receive, and words the error so.
Outcome fail_outside_bubble(std::span<const SelectCase> cases) {
  if (cases.size() > 1) return Outcome::fatal("select on synctest channel from outside bubble");
  return Outcome::fatal(cases[0].is_send != 0 ? kSendFromOutside : kReceiveFromOutside);
}

}  // namespace

void remove_waiter(Waiter& waiter) {
  Channel& channel = *static_cast<Channel*>(waiter.object);
  const std::lock_guard guard(channel.lock);
  // The list is circular, so which queue it is in matters only if it is the first.
  if (waiter.next != nullptr) {
    (channel.sendq.first() == &waiter ? channel.sendq : channel.recvq).remove(waiter);
  }
  if (channel.timer != nullptr) disarm_if_unwatched(channel);
}

Outcome fail_select(G& g) {
  leave_queues(g);
  return fail_send(g);
}

Outcome select(G& g, std::span<const SelectCase> cases, bool has_default, uint64_t* chosen,
               uint64_t* ok) {
  if (cases.empty() && !has_default) return park(g, WaitReason::SelectNoCases);
  M& m = *g.m;
  for (const SelectCase& each : cases) {
    if (each.channel == nullptr) continue;
    if (is_outside_bubble_of(g, *each.channel)) [[unlikely]]
      return fail_outside_bubble(cases);
    if (each.channel->timer != nullptr) fire_if_due(m, *each.channel);
  }
  if (has_default && cases.size() == 1 && would_certainly_block(cases[0])) {
    choose(g, chosen, kSelectDefault);
    return Outcome::done();
  }

  ChannelLocks locks(cases);
  uint32_t number = 0;
  const Transfer transfer = try_cases(m, cases, ok, number);
  const bool blocked = transfer.kind == Transfer::Kind::WouldBlock;
  if (blocked && !has_default) return wait_on_all(g, cases, chosen, ok);
  locks.unlock();

  if (transfer.kind == Transfer::Kind::SendOnClosed) return fail_send(g);
  choose(g, chosen, blocked ? kSelectDefault : number);
  if (transfer.woken != nullptr) ready(m, *transfer.woken);
  return Outcome::done();
}

}  // namespace minigo::runtime
