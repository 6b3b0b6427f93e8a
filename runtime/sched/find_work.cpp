// How an M finds its next G, and what it does when there is none.
#include <chrono>
#include <numeric>
#include <thread>

#include "runtime/sched/director.h"
#include "runtime/sched/goroutine.h"
#include "runtime/sched/scheduler.h"

namespace minigo::runtime {
namespace {

constexpr int kStealRounds = 4;

// How long a G may sit in runnext before a thief concludes that its P is not about to run it.
constexpr auto kRunnextGrace = std::chrono::microseconds(3);

// How long a spinner stays away from Ps that are busy handing over through runnext.
constexpr auto kNap = std::chrono::microseconds(30);

void spin_for(std::chrono::nanoseconds duration) {
  const auto end = std::chrono::steady_clock::now() + duration;
  while (std::chrono::steady_clock::now() < end) relax_cpu(4);
}

// Visits 0 to count - 1 once each, from a random start with a random stride.
class RandomOrder {
 public:
  RandomOrder(Random& random, int count)
      : count_(count), position_(random.below(count)), stride_(random.below(count) + 1) {
    while (std::gcd(stride_, count_) != 1) --stride_;
  }
  int next() { return static_cast<int>(position_ = (position_ + stride_) % count_); }

 private:
  uint32_t count_, position_, stride_;
};

}  // namespace

Scheduler::Pick Scheduler::find_runnable(M& m) {
  while (!m.ended) {
    if (m.p == nullptr) {
      sleep_idle(m);
    } else if (shutting_down()) {
      m.ended = true;
      hand_off(release(m));
    } else if ((m.p->preempt.load() & (P::kStopWorld | P::kCollect)) != 0) {
      serve_world_requests(m);
    } else {
      Pick pick = find_local(m);
      if (pick.g == nullptr) pick = find_elsewhere(m);
      if (pick.g == nullptr) pick = wait_for_work(m);
      if (pick.g == nullptr) continue;
      if (m.spinning) stop_spinning(m);
      return pick;
    }
  }
  return {};
}

Scheduler::Pick Scheduler::find_local(M& m) {
  P& p = *m.p;
  if (p.timers.earliest() != kNever) run_timers(m, p);
  // Every 61st tick the global queue goes first, because a busy P would otherwise starve it.
  if (has_global_work() && p.tick.get() % kGlobalQueueInterval == 0) {
    if (G* g = take_global(m, 1)) return {g, Source::GlobalTick};
  }
  if (G* g = p.run_queue.take_runnext()) return {g, Source::Runnext};
  return {p.run_queue.pop(), Source::Ring};
}

Scheduler::Pick Scheduler::find_elsewhere(M& m) {
  if (director() != nullptr) {
    while (G* g = take_global(m, 1)) director()->add(*g);  // Woken from outside.
    return {director()->choose(m), Source::Chosen};
  }
  if (G* g = take_global(m, RunQueue::kCapacity / 2)) return {g, Source::GlobalBatch};
  if (poller_.has_waiters() && poll_until_.load() == 0) {
    polls_.fetch_add(1, std::memory_order_relaxed);
    if (const Pick pick = run_polled(m, poller_.poll()); pick.g != nullptr) return pick;
  }
  return procs() > 1 && (m.spinning || start_spinning(m)) ? steal(m) : Pick{};
}

// Runs the first. Each idle P gets one of the others, and this P's ring the rest.
Scheduler::Pick Scheduler::run_polled(M& m, GList gs) {
  G* first = gs.pop_front();
  if (first == nullptr) return {};
  emit(m, EventKind::Ready, first);
  GList shared;
  for (int idle = idle_p_count(); idle > 0 && !gs.empty(); --idle) {
    shared.push_back(*gs.pop_front());
  }
  if (!shared.empty()) inject(&m, shared);
  while (G* g = gs.pop_front()) {
    make_runnable(m.wait_observer, *g);
    emit(m, EventKind::Ready, g);
    put_local(m, *g);
    if (gs.empty()) wake_p();
  }
  return {first, Source::Poller};
}

Scheduler::Pick Scheduler::steal(M& m) {
  const int count = procs();
  for (int round = 1; round <= kStealRounds; ++round) {
    RandomOrder order(m.p->random, count);
    for (int i = 0; i < count; ++i) {
      P& victim = p(order.next());
      if (&victim == m.p) continue;
      if (round == kStealRounds && run_timers(m, victim) && !m.p->run_queue.empty()) {
        return find_local(m);
      }
      if (G* g = steal_half(m, victim)) return {g, Source::Stolen};
    }
  }
  return {};
}

// The thief runs the newest of what it takes. Its own ring is empty.
G* Scheduler::steal_half(M& m, P& victim) {
  RunQueue::Half taken;
  const uint32_t count = victim.run_queue.take_half(taken);
  if (count == 0) return nullptr;
  for (uint32_t i = 0; i < count; ++i) emit(m, EventKind::Steal, taken[i], nullptr, victim.id);
  GList rest;
  for (uint32_t i = 0; i + 1 < count; ++i) {
    emit(m, EventKind::QueueLocal, taken[i]);
    rest.push_back(*taken[i]);
  }
  m.p->run_queue.push_all(rest);
  return taken[count - 1];
}

// A G in runnext usually runs within nanoseconds, when its waker blocks, and moving it to another
// processor would only slow both down. So it is taken only if it stays there for a while.
Scheduler::Pick Scheduler::steal_runnext(M& m, bool& worth_another_look) {
  const int count = procs();
  RandomOrder order(m.p->random, count);
  for (int i = 0; i < count; ++i) {
    P& victim = p(order.next());
    const PStatus status = victim.status.load();
    if (&victim == m.p || status == PStatus::Idle) continue;
    const uint32_t tick = victim.runnext_tick.get();
    G* g = victim.run_queue.runnext();
    if (status == PStatus::Running && (g != nullptr || i < kStealRounds)) spin_for(kRunnextGrace);
    if (victim.runnext_tick.get() != tick) {
      worth_another_look = true;
    } else if (g != nullptr && victim.run_queue.steal_runnext(g)) {
      emit(m, EventKind::Steal, g, nullptr, victim.id);
      return {g, Source::Stolen};
    }
    if (G* queued = steal_half(m, victim)) return {queued, Source::Stolen};
  }
  return {};
}

// More spinners than half the busy Ps would burn processors without finding more.
bool Scheduler::start_spinning(M& m) {
  if (2 * spinning_count_.load() >= procs() - idle_p_count()) return false;
  become_spinning(m);
  return true;
}

void Scheduler::become_spinning(M& m) {
  m.spinning = true;
  spinning_count_.fetch_add(1);
  need_spinning_.store(false, std::memory_order_relaxed);
  emit(m, EventKind::ThreadSpin);
}

// Producers woke nobody while this M was spinning, so it must pass the duty on.
void Scheduler::stop_spinning(M& m) {
  m.spinning = false;
  spinning_count_.fetch_sub(1);
  if (has_unattended_work()) wake_p();
}

bool Scheduler::work_is_queued() const {
  for (int id = 0; id < procs(); ++id) {
    if (!p(id).run_queue.empty()) return true;
  }
  return has_global_work();
}

bool Scheduler::has_unattended_work() const {
  const int64_t until = poll_until_.load();
  return work_is_queued() || earliest_timer() < (until == 0 ? kNever : until);
}

// Finds a G, or leaves `m` ready to look again: with a P, or else due to sleep.
Scheduler::Pick Scheduler::wait_for_work(M& m) {
  if (m.spinning) {
    bool worth_another_look = false;
    if (const Pick pick = steal_runnext(m, worth_another_look); pick.g != nullptr) return pick;
    // Parking would only make the next hand-over pay for a system call to wake this M again.
    if (worth_another_look) {
      if (!stopping_.load()) std::this_thread::sleep_for(kNap);
      return {};
    }
  }
  if (!give_up_p(m) || (m.spinning && recheck_after_spinning(m))) return {};
  return wait_in_poller(m);
}

bool Scheduler::give_up_p(M& m) {
  const Lock lock(mutex_);
  if (stopping_ || shutting_down() || !global_queue_.empty()) return false;
  if (!m.spinning && need_spinning_.load(std::memory_order_relaxed)) {
    become_spinning(m);
    return false;
  }
  push_idle_p(lock, release(m));
  return true;
}

// The spinner's half of the rule at wake_p. Returns whether `m` has a P and is spinning again.
bool Scheduler::recheck_after_spinning(M& m) {
  m.spinning = false;
  spinning_count_.fetch_sub(1);
  if (!work_is_queued()) return false;
  const Lock lock(mutex_);
  P* idle = take_idle_p(lock);
  if (idle == nullptr) {
    need_spinning_ = true;
    return false;
  }
  acquire(m, *idle);
  become_spinning(m);
  return true;
}

Scheduler::Pick Scheduler::wait_in_poller(M& m) {
  int64_t until = 0;
  if (!claim_poller(until)) return {};
  emit(m, EventKind::ThreadPoll);
  poller_.sleep(until == kNever ? kNever : until - clock_.now());
  GList polled = poller_.poll();
  polls_.fetch_add(1, std::memory_order_relaxed);
  poll_until_.store(0);

  Lock lock(mutex_);
  P* idle = take_idle_p(lock);
  lock.unlock();
  if (idle == nullptr) {
    inject(&m, polled);
    return {};
  }
  acquire(m, *idle);
  if (procs() > 1) become_spinning(m);  // The timer that is due may be another P's.
  return run_polled(m, polled);
}

// One M waits for all timers and descriptors. It claims the post before it reads the timers, so
// that whoever adds one meanwhile sees that there is somebody to interrupt.
bool Scheduler::claim_poller(int64_t& until) {
  for (;;) {
    const int64_t earliest = earliest_timer();
    if (earliest == kNever && !poller_.has_waiters()) return false;
    int64_t holder_wakes = 0;
    if (!poll_until_.compare_exchange_strong(holder_wakes, kNever)) {
      if (earliest < holder_wakes) poller_.interrupt();
      return false;
    }
    until = earliest_timer();
    if (!shutting_down() && (until != kNever || poller_.has_waiters())) break;
    poll_until_.store(0);
    if (shutting_down()) return false;
  }
  poll_until_.store(until);
  return true;
}

}  // namespace minigo::runtime
