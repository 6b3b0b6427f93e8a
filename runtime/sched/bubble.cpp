#include "runtime/sched/bubble.h"

#include <algorithm>
#include <utility>

#include "runtime/sched/goroutine.h"
#include "runtime/sched/scheduler.h"
#include "runtime/sched/timers.h"

namespace minigo::runtime {
namespace {

// A mutex is never durable, as its holder may be outside. A Cond is, and refuses outside signals.
bool is_always_durable(WaitReason reason) {
  switch (reason) {
    case WaitReason::ReceiveOnNilChannel:
    case WaitReason::SendOnNilChannel:
    case WaitReason::SelectNoCases:
    case WaitReason::Sleep:
    case WaitReason::CondWait:
    case WaitReason::Coroutine:
    case WaitReason::BubbleRun:
    case WaitReason::BubbleWait:
      return true;
    default:
      return false;
  }
}

}  // namespace

Outcome Bubble::run(G& g, void* function, uint64_t* results) {
  if (g.bubble != nullptr) {
    return Outcome::string_panic("synctest.Run called from within a synctest bubble");
  }
  M& m = *g.m;
  Bubble& bubble = m.scheduler.bubbles().open(g);
  g.bubble = &bubble;
  g.result = results;
  G& main = new_goroutine(m);
  bubble.main_ = &main;
  m.scheduler.executor().prepare_call(m, main, function);
  start_goroutine(m, main);
  return bubble.park_root();
}

Outcome Bubble::park_root() {
  root_->continuation = resume_root;
  return park(*root_, WaitReason::BubbleRun);
}

// Every other member is durably blocked. Time stops once the main goroutine has ended.
Outcome Bubble::resume_root(G& root) {
  Bubble& bubble = *root.bubble;
  if (bubble.main_ == nullptr || bubble.timers_.earliest() == kNever) return bubble.finish();
  bubble.fire_next_timers(*root.m);
  return bubble.park_root();
}

// Timers that are due at the same instant fire in a random order, so that no test relies on one.
void Bubble::fire_next_timers(M& m) {
  now_ = std::max(now_, timers_.earliest());
  std::vector<TimerHeap::Entry> due;
  while (const auto entry = timers_.pop_due(now_)) {
    due.push_back(*entry);
    std::swap(due.back(), due[m.p->random.below(static_cast<uint32_t>(due.size()))]);
  }
  m.g = nullptr;  // The root is no more the cause of what a timer wakes than a P would be.
  for (const TimerHeap::Entry& entry : due) fire_timer(m, entry, now_);
  m.g = root_;
}

Outcome Bubble::finish() {
  G& root = *std::exchange(root_, nullptr);
  root.bubble = nullptr;
  while (timers_.pop_due(kNever - 1)) {
  }
  Ending ending = Ending::AllExited;
  {
    // The root stays counted as active, so that nothing ever tries to wake it again.
    const std::lock_guard guard(lock_);
    if (members_ > 1) ending = main_ == nullptr ? Ending::BlockedAfterMain : Ending::AllBlocked;
  }
  root.result[0] = static_cast<uint64_t>(ending);
  root.result[1] = id_;
  if (ending == Ending::AllExited) root.m->scheduler.bubbles().recycle(*this);
  return Outcome::done();
}

Outcome Bubble::wait(G& g) {
  {
    const std::lock_guard guard(lock_);
    if (waiter_ != nullptr) return Outcome::string_panic("wait already in progress");
    waiter_ = &g;
  }
  return park(g, WaitReason::BubbleWait);
}

// The timer cannot fire before `g` has parked, since until then the clock stands still.
Outcome Bubble::sleep(G& g, int64_t nanoseconds) {
  const int64_t when = now_ + std::min(nanoseconds, kNever - 1 - now_);
  emit(*g.m, EventKind::TimerSet, &g, nullptr, g.m->scheduler.clock().after(nanoseconds));
  timers_.add({when, nullptr, &g});
  return park(g, WaitReason::Sleep);
}

// The body of a coroutine is born parked.
void Bubble::on_create(G& g) {
  g.is_durably_blocked = g.status() == GStatus::Waiting;
  const std::lock_guard guard(lock_);
  ++members_;
  if (!g.is_durably_blocked) ++active_;
}

void Bubble::on_wake(G& g) {
  if (!std::exchange(g.is_durably_blocked, false)) return;
  const std::lock_guard guard(lock_);
  ++active_;
}

void Bubble::on_park(M& m, G& g, WakeSource source) {
  const bool is_durable = source == WakeSource::OwnBubble || is_always_durable(g.wait_reason);
  g.is_durably_blocked = is_durable;
  emit(m, EventKind::Park, &g, g.wait_object, static_cast<int64_t>(g.wait_reason));
  m.g = nullptr;
  if (is_durable) deactivate(m, std::unique_lock(lock_));
}

void Bubble::on_end(M& m, G& g) {
  g.bubble = nullptr;
  std::unique_lock guard(lock_);
  --members_;
  if (main_ == &g) main_ = nullptr;
  deactivate(m, std::move(guard));
}

void Bubble::deactivate(M& m, std::unique_lock<SpinLock> guard) {
  if (--active_ > 0) return;
  G& woken = waiter_ != nullptr ? *std::exchange(waiter_, nullptr) : *root_;
  woken.is_durably_blocked = false;
  active_ = 1;
  guard.unlock();
  ready(m, woken);
}

Bubble& BubbleTable::open(G& root) {
  const std::lock_guard guard(mutex_);
  if (unused_.empty()) unused_.push_back(&bubbles_.emplace_back());
  Bubble& bubble = *unused_.back();
  unused_.pop_back();
  bubble.id_ = ++last_id_;
  bubble.root_ = &root;
  bubble.now_ = Bubble::kStartTime;
  bubble.members_ = bubble.active_ = 1;
  return bubble;
}

void BubbleTable::recycle(Bubble& bubble) {
  const std::lock_guard guard(mutex_);
  unused_.push_back(&bubble);
}

}  // namespace minigo::runtime
