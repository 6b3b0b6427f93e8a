#include "runtime/chan/timers.h"

#include <algorithm>
#include <array>
#include <cassert>
#include <mutex>
#include <new>
#include <utility>

#include "runtime/chan/transfer.h"
#include "runtime/sched/goroutine.h"
#include "runtime/sched/scheduler.h"
#include "runtime/sched/timers.h"

namespace minigo::runtime {

struct GoTimer : Timer {
  SpinLock& lock() { return channel == nullptr ? own_lock : channel->lock; }

  bool is_synchronous() const { return channel != nullptr && channel->timer != nullptr; }

  SpinLock own_lock;
  int64_t when = 0;  // Zero if stopped.
  int64_t period = 0;
  void* function = nullptr;  // Exactly one of these two is set.
  Channel* channel = nullptr;
  std::atomic<Bubble*> bubble = nullptr;  // Of whoever last set it, if it was made in one.
};

struct ChannelTimer : GoTimer {
  TimeWriter write = nullptr;
  void* context = nullptr;
};

namespace {

constexpr size_t kMaxTimeSlots = 4;

template <typename T>
T* allocate(G& g) {
  void* memory = g.m->p->cache.allocate_conservative(sizeof(T));
  if (memory == nullptr) return nullptr;
  T* timer = new (memory) T;
  timer->bubble.store(g.bubble, std::memory_order_relaxed);
  return timer;
}

bool is_due(const GoTimer& timer, int64_t now) { return timer.when != 0 && timer.when <= now; }

// Puts the timer in a heap exactly if somebody is waiting for it.
void reschedule(M& m, GoTimer& timer) {
  TimerHeap::remove(timer);
  if (timer.when == 0 || (timer.is_synchronous() && timer.channel->recvq.empty())) return;
  if (Bubble* bubble = timer.bubble) {
    bubble->timers().add({timer.when, &timer, nullptr});
  } else {
    add_timer(m, {timer.when, &timer, nullptr});
  }
}

// A ticker drops the ticks that it has missed, and keeps its phase.
int64_t next_tick(const GoTimer& timer, int64_t now) {
  if (timer.period <= 0) return 0;
  const int64_t last = now - (now - timer.when) % timer.period;
  return timer.period >= kNever - last ? kNever - 1 : last + timer.period;
}

void call_function(M& m, Timer& base, int64_t now) {
  auto& timer = static_cast<GoTimer&>(base);
  {
    const std::lock_guard guard(timer.lock());
    if (!is_due(timer, now)) return;
    timer.when = 0;
    TimerHeap::remove(timer);
  }
  emit(m, EventKind::TimerFire, nullptr, &timer);
  G& child = new_goroutine(m);
  child.bubble = timer.bubble;
  m.scheduler.executor().prepare_call(m, child, timer.function);
  start_goroutine(m, child);
}

void send_time(M& m, Timer& base, int64_t now) {
  auto& timer = static_cast<ChannelTimer&>(base);
  std::unique_lock guard(timer.lock());
  if (!is_due(timer, now)) return;
  emit(m, EventKind::TimerFire, nullptr, &timer);
  std::array<uint64_t, kMaxTimeSlots> time = {};
  if (timer.bubble != nullptr) {
    timer.write(time.data(), timer.when, 0, timer.context);
  } else {
    const int64_t unix_time = m.scheduler.clock().unix_now() - (now - timer.when);
    timer.write(time.data(), unix_time, timer.when, timer.context);
  }
  timer.when = next_tick(timer, now);

  G* const running = std::exchange(m.g, nullptr);  // Whoever noticed is not the sender.
  const Transfer transfer = try_send(m, *timer.channel, time.data());
  m.g = running;
  reschedule(m, timer);
  guard.unlock();
  if (transfer.woken != nullptr) ready(m, *transfer.woken);
}

// Events tell time by the scheduler's clock, also for a timer that follows a bubble's.
int64_t reported_time(const G& g, const GoTimer& timer) {
  if (timer.bubble == nullptr) return timer.when;
  return g.m->scheduler.clock().after(timer.when - g.bubble->now());
}

bool set(G& g, GoTimer& timer, int64_t when, int64_t period) {
  const std::lock_guard guard(timer.lock());
  bool was_pending = timer.when != 0;
  if (timer.is_synchronous() && buffered(*timer.channel) > 0) {
    pop_element(*g.m, *timer.channel, nullptr);
    emit(*g.m, EventKind::ChannelDrain, &g, timer.channel);
    was_pending = true;
  }
  timer.when = when;
  timer.period = period;
  if (timer.bubble != nullptr) timer.bubble = g.bubble;
  if (when != 0) emit(*g.m, EventKind::TimerSet, &g, &timer, reported_time(g, timer));
  reschedule(*g.m, timer);
  return was_pending;
}

}  // namespace

GoTimer* new_function_timer(G& g, void* function) {
  auto* timer = allocate<GoTimer>(g);
  if (timer == nullptr) return nullptr;
  timer->fire = call_function;
  timer->function = function;
  return timer;
}

GoTimer* new_channel_timer(G& g, Channel& channel, TimeWriter write, void* context,
                           TimerChannel kind) {
  assert(channel.capacity == 1 && channel.element_slots <= kMaxTimeSlots);
  auto* timer = allocate<ChannelTimer>(g);
  if (timer == nullptr) return nullptr;
  timer->fire = send_time;
  timer->channel = &channel;
  timer->write = write;
  timer->context = context;
  if (kind == TimerChannel::Synchronous) channel.timer = timer;
  return timer;
}

bool reset_timer(G& g, GoTimer& timer, int64_t when, int64_t period) {
  const bool was_pending = set(g, timer, std::clamp<int64_t>(when, 1, kNever - 1), period);
  // A bubble's timers are run only once all its goroutines block, so one that is due must fire now.
  if (timer.bubble != nullptr && when <= g.bubble->now()) {
    M& m = *g.m;
    m.g = nullptr;  // The timer is the cause of what it wakes.
    timer.fire(m, timer, g.bubble->now());
    m.g = &g;
  }
  return was_pending;
}

bool is_outside_bubble_of(const G& g, GoTimer& timer) {
  return timer.bubble != nullptr && g.bubble == nullptr;
}

bool stop_timer(G& g, GoTimer& timer) { return set(g, timer, 0, 0); }

void fire_if_due(M& m, Channel& channel) {
  const Bubble* bubble = channel.timer->bubble;
  send_time(m, *channel.timer, bubble != nullptr ? bubble->now() : m.scheduler.clock().now());
}

void arm_for_receiver(M& m, Channel& channel) {
  if (channel.timer->heap.load() == nullptr) reschedule(m, *channel.timer);
}

void disarm_if_unwatched(Channel& channel) {
  if (channel.recvq.empty()) TimerHeap::remove(*channel.timer);
}

}  // namespace minigo::runtime
