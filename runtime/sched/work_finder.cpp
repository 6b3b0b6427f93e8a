#include "runtime/sched/work_finder.h"

#include <chrono>
#include <numeric>
#include <thread>

#include "runtime/sched/goroutine.h"
#include "runtime/sched/scheduler.h"
#include "runtime/sched/timers.h"

namespace minigo::runtime {
namespace {

constexpr int kStealRounds = 4;

// How long a G may sit in runnext before a thief concludes that its P is not about to run it.
constexpr auto kRunnextGrace = std::chrono::microseconds(3);

// How long a spinner stays away from Ps that are busy handing over through runnext.
constexpr auto kBackOff = std::chrono::microseconds(30);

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

// The thief runs the newest of what it takes. Its own ring is empty.
G* steal_half(M& m, P& victim) {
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

}  // namespace

Pick WorkFinder::find_runnable(M& m) {
  while (!m.ended) {
    if (m.p == nullptr) {
      scheduler_.threads().sleep_idle(m);
    } else if (scheduler_.shutting_down()) {
      m.ended = true;
      scheduler_.threads().hand_off(release_p(m));
    } else if ((m.p->preempt.load() & (P::kStopWorld | P::kCollect)) != 0) {
      scheduler_.serve_stop_request(m);
    } else if (scheduler_.sysmon().procs_updater().has_update() && !m.spinning) {
      scheduler_.sysmon().procs_updater().apply(m);
    } else {
      Pick pick = find_local(m);
      if (pick.g == nullptr) pick = scheduler_.policy().find_work(m);
      if (pick.g == nullptr) pick = wait_for_work(m);
      if (pick.g == nullptr) continue;
      if (m.spinning) stop_spinning(m);
      return pick;
    }
  }
  return {};
}

Pick WorkFinder::find_local(M& m) {
  P& p = *m.p;
  RunQueues& queues = scheduler_.queues();
  if (p.timers.earliest() != kNever) run_timers(m, p);
  // Every 61st tick the global queue goes first, because a busy P would otherwise starve it.
  if (queues.has_global_work() && p.tick.get() % kGlobalQueueInterval == 0) {
    if (G* g = queues.take_global(m, 1)) return {g, Source::GlobalTick};
  }
  if (G* g = p.run_queue.take_runnext()) return {g, Source::Runnext};
  return {p.run_queue.pop(), Source::Ring};
}

Pick WorkFinder::find_elsewhere(M& m) {
  if (G* g = scheduler_.queues().take_global(m, RunQueue::kCapacity / 2)) {
    return {g, Source::GlobalBatch};
  }
  if (PollingThread& polling = scheduler_.polling_thread(); polling.has_unwatched_descriptors()) {
    if (const Pick pick = run_polled(m, polling.poll()); pick.g != nullptr) return pick;
  }
  const bool may_steal =
      scheduler_.procs() > 1 && (m.spinning || scheduler_.spinners().try_start(m));
  return may_steal ? steal(m) : Pick{};
}

// Runs the first. Each idle P gets one of the others, and this P's ring the rest.
Pick WorkFinder::run_polled(M& m, GList gs) {
  G* first = gs.pop_front();
  if (first == nullptr) return {};
  emit(m, EventKind::Ready, first);
  GList shared;
  for (int idle = scheduler_.ps().idle_count(); idle > 0 && !gs.empty(); --idle) {
    shared.push_back(*gs.pop_front());
  }
  if (!shared.empty()) scheduler_.queues().inject(&m, shared);
  while (G* g = gs.pop_front()) {
    make_runnable(m.wait_observer, *g);
    emit(m, EventKind::Ready, g);
    scheduler_.policy().enqueue(m, *g, Queue::Local);
    if (gs.empty()) scheduler_.spinners().wake_p();
  }
  return {first, Source::Poller};
}

Pick WorkFinder::steal(M& m) {
  const int count = scheduler_.procs();
  for (int round = 1; round <= kStealRounds; ++round) {
    RandomOrder order(m.p->random, count);
    for (int i = 0; i < count; ++i) {
      P& victim = scheduler_.p(order.next());
      if (&victim == m.p) continue;
      if (round == kStealRounds && run_timers(m, victim) && !m.p->run_queue.empty()) {
        return find_local(m);
      }
      if (G* g = steal_half(m, victim)) return {g, Source::Stolen};
    }
  }
  return {};
}

// A G in runnext usually runs within nanoseconds, when its waker blocks, and moving it to another
// processor would only slow both down. So it is taken only if it stays there for a while.
Pick WorkFinder::steal_runnext(M& m, bool& worth_another_look) {
  const int count = scheduler_.procs();
  RandomOrder order(m.p->random, count);
  for (int i = 0; i < count; ++i) {
    P& victim = scheduler_.p(order.next());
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

// Producers woke nobody while this M was spinning, so it must do that for them.
void WorkFinder::stop_spinning(M& m) {
  scheduler_.spinners().stop(m);
  if (has_unattended_work()) scheduler_.spinners().wake_p();
}

bool WorkFinder::has_unattended_work() const {
  return scheduler_.queues().has_any_work() || scheduler_.polling_thread().has_unwatched_timer();
}

// Finds a G, or leaves `m` ready to look again: with a P, or else due to sleep.
Pick WorkFinder::wait_for_work(M& m) {
  bool worth_another_look = false;
  if (m.spinning) {
    if (const Pick pick = steal_runnext(m, worth_another_look); pick.g != nullptr) return pick;
  }
  if (MarkWorkers& workers = scheduler_.collector().workers(); workers.has_work_for_idle_p()) {
    if (m.spinning) stop_spinning(m);
    workers.mark_while_idle(m);
    return {};
  }
  // Parking would only make the next hand-over pay for a system call to wake this M again.
  if (worth_another_look) {
    if (!scheduler_.world().is_stopping()) std::this_thread::sleep_for(kBackOff);
    return {};
  }
  if (!give_up_p(m) || (m.spinning && recheck_after_spinning(m))) return {};
  return wait_in_poller(m);
}

bool WorkFinder::give_up_p(M& m) {
  const SchedulerLock lock = scheduler_.lock();
  if (scheduler_.world().is_stopping() || scheduler_.shutting_down()) return false;
  if (scheduler_.queues().has_global_work() || scheduler_.collector().has_work_for(*m.p))
    return false;
  if (!m.spinning && scheduler_.spinners().is_needed()) {
    scheduler_.spinners().start(m);
    return false;
  }
  scheduler_.ps().push_idle(lock, release_p(m));
  return true;
}

// The spinner's half of the rule in spinners.h: it lowers the count, and then reads the queues.
bool WorkFinder::recheck_after_spinning(M& m) {
  Spinners& spinners = scheduler_.spinners();
  spinners.stop(m);
  if (!scheduler_.queues().has_any_work()) return false;
  const SchedulerLock lock = scheduler_.lock();
  P* idle = scheduler_.ps().take_idle(lock);
  if (idle == nullptr) {
    spinners.set_needed(lock, true);
    return false;
  }
  acquire_p(m, *idle);
  spinners.start(m);
  return true;
}

Pick WorkFinder::wait_in_poller(M& m) {
  const std::optional<GList> polled = scheduler_.polling_thread().wait(m);
  if (!polled) return {};
  P* idle = scheduler_.ps().take_idle(scheduler_.lock());
  if (idle == nullptr) {
    scheduler_.queues().inject(&m, *polled);
    return {};
  }
  acquire_p(m, *idle);
  // The timer that is due may be another P's.
  if (scheduler_.procs() > 1) scheduler_.spinners().start(m);
  return run_polled(m, *polled);
}

}  // namespace minigo::runtime
