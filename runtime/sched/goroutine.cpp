#include "runtime/sched/goroutine.h"

#include <utility>

#include "runtime/sched/coroutine.h"
#include "runtime/sched/scheduler.h"
#include "runtime/sched/timers.h"

namespace minigo::runtime {
namespace {

// Queues `g`, and wakes a thread to run it if one is needed.
void enqueue_and_wake(M& m, G& g, Queue queue) {
  m.scheduler.policy().enqueue(m, g, queue);
  m.scheduler.spinners().wake_p_for(m);
}

void count_live(P& p, const G& g, int64_t change) {
  if (g.is_system) return;
  const int64_t live = p.live_goroutines.load(std::memory_order_relaxed);
  p.live_goroutines.store(live + change, std::memory_order_relaxed);
}

void register_creation(M& m, G& child) {
  child.parent_id = m.g == nullptr ? 0 : m.g->id;
  count_live(*m.p, child, 1);
  if (child.is_system) child.bubble = nullptr;
  if (child.bubble != nullptr) [[unlikely]]
    child.bubble->on_create(child);
  emit(m, EventKind::Create, &child, nullptr, 0, m.g);
}

M& stop_running(G& g, EventKind why) {
  M& m = *g.m;
  emit(m, why, &g);
  make_runnable(m.wait_observer, g);
  m.g = nullptr;
  return m;
}

Outcome go_to_global_queue(G& g, EventKind why) {
  M& m = stop_running(g, why);
  enqueue_and_wake(m, g, Queue::Global);
  return Outcome::parked();
}

void leave_waiting(M& m, G& woken) {
  if (woken.bubble != nullptr) [[unlikely]]
    woken.bubble->on_wake(woken);
  if (woken.timed_since != 0) [[unlikely]]
    m.scheduler.wait_observer()->on_wake(m, woken);
  make_runnable(m.wait_observer, woken);
}

// Runs `target` next on `m`. If either is locked by LockOSThread, it must go through a run queue.
void switch_to(M& m, G& target, const G& from) {
  leave_waiting(m, target);
  emit(m, EventKind::Ready, &target, nullptr, 0, &from);
  if (target.locked_m == nullptr && m.locked_g == nullptr && !m.ended) {
    m.switch_to = &target;
  } else {
    m.scheduler.policy().enqueue(m, target, Queue::Runnext);
  }
}

Pick pick_slowly(M& m) {
  Scheduler& scheduler = m.scheduler;
  if (m.ended) {
    if (m.p != nullptr) scheduler.threads().end_thread(m);
    return {};
  }
  if (m.locked_g != nullptr) {
    m.ended = !scheduler.threads().sleep_until_locked_g_runs(m);
    return {m.ended ? nullptr : m.locked_g, Source::Ring};
  }
  return scheduler.work_finder().find_runnable(m);
}

Pick pick(M& m) {
  if (m.switch_to != nullptr) return {std::exchange(m.switch_to, nullptr), Source::Coroutine};
  if (m.p != nullptr && !m.p->preempt_requested() && m.locked_g == nullptr && !m.spinning &&
      !m.ended) [[likely]] {
    if (const Pick local = m.scheduler.work_finder().find_local(m); local.g != nullptr)
      return local;
  }
  return pick_slowly(m);
}

void begin_running(M& m, G& g, Source source) {
  P& p = *m.p;
  if (source != Source::Runnext && source != Source::Coroutine) {
    p.tick.advance();
    if (p.preempt_requested()) p.preempt.fetch_and(~P::kSliceOver);
  }
  m.scheduler.collector().roots().scan_before_running(m, g);
  p.flag_if_interrupted(g);
  if (g.timed_since != 0) [[unlikely]]
    m.scheduler.wait_observer()->on_run(g);
  m.g = &g;
  g.m = &m;
  g.set_status(GStatus::Running);
  emit(m, EventKind::Run, &g, nullptr, static_cast<int64_t>(source));
}

}  // namespace

G& new_goroutine(M& m) {
  G& g = m.scheduler.gs().take(*m.p);
  m.scheduler.collector().roots().count_as_scanned(g);
  g.is_system = false;
  g.bubble = m.g == nullptr ? nullptr : m.g->bubble;
  return g;
}

void start_goroutine(M& m, G& child) {
  if (child.id != 1) m.scheduler.sysmon().ensure_started();
  make_runnable(m.wait_observer, child);
  register_creation(m, child);
  enqueue_and_wake(m, child, Queue::Runnext);
}

void end_goroutine(G& g) {
  M& m = *g.m;
  if (g.locked_m != nullptr) {
    g.locked_m = nullptr;
    m.locked_g = nullptr;
    m.lock_depth = 0;
    m.ended = m.thread.has_value();  // M0 is not ours to end.
  }
  if (Coroutine* coroutine = std::exchange(g.coroutine, nullptr)) {
    switch_to(m, *std::exchange(coroutine->suspended, nullptr), g);
  }
  count_live(*m.p, g, -1);
  if (g.watched) [[unlikely]] {
    g.watched = g.interrupted = false;
    m.scheduler.executor().on_watched_end(g);
  }
  emit(m, EventKind::End, &g);
  g.set_status(GStatus::Dead);
  g.wait_object = nullptr;
  m.g = nullptr;
  if (g.bubble != nullptr) [[unlikely]]
    g.bubble->on_end(m, g);
  m.scheduler.gs().recycle(*m.p, g);
}

G* next_goroutine(M& m) {
  for (;;) {
    const auto [g, source] = pick(m);
    if (g == nullptr) return nullptr;
    if (g->locked_m != nullptr && g->locked_m != &m) [[unlikely]] {
      m.scheduler.threads().pass_p_to_locked_m(m, *g);
      continue;
    }
    begin_running(m, *g, source);
    const Continuation finish = std::exchange(g->continuation, nullptr);
    m.resumed_with = finish == nullptr ? Outcome::done() : finish(*g);
    if (m.resumed_with.is_parked()) continue;
    g->wait_object = nullptr;
    g->at_safe_point = false;
    return g;
  }
}

static Outcome serve_preempt_flag(G& g) {
  M& m = *g.m;
  Scheduler& scheduler = m.scheduler;
  if ((m.p->preempt.load() & (P::kStopWorld | P::kCollect)) != 0 && !scheduler.shutting_down()) {
    scheduler.serve_stop_request(m);
  }
  if ((m.p->preempt.load() & (P::kInDebt | P::kMark)) != 0 && !scheduler.shutting_down()) {
    if (const Outcome outcome = scheduler.collector().settle(g); !outcome.is_done()) return outcome;
  }
  if (scheduler.shutting_down()) {
    stop_running(g, EventKind::Preempt);
    return Outcome::parked();
  }
  if ((m.p->preempt.load() & P::kInterrupt) != 0) [[unlikely]] {
    if (!g.interrupted) {
      m.p->preempt.fetch_and(~P::kInterrupt);
    } else if (scheduler.executor().on_interrupt(g)) {
      return Outcome::done();
    }
  }
  return scheduler.policy().preempts(g) ? go_to_global_queue(g, EventKind::Preempt)
                                        : Outcome::done();
}

Outcome safe_point(G& g) {
  if (g.pins != 0) return Outcome::done();
  g.at_safe_point = true;
  const Outcome outcome = serve_preempt_flag(g);
  if (!outcome.is_parked()) g.at_safe_point = false;
  return outcome;
}

Outcome schedule_point(G& g, const SyncOperation& operation) {
  const bool switches = g.pins == 0 && g.m->scheduler.policy().switches_before(g, operation);
  return switches ? go_to_global_queue(g, EventKind::Preempt) : Outcome::done();
}

Outcome yield(G& g) { return go_to_global_queue(g, EventKind::Yield); }

Outcome yield_locally(G& g) {
  M& m = stop_running(g, EventKind::Yield);
  enqueue_and_wake(m, g, Queue::Local);
  return Outcome::parked();
}

Outcome sleep(G& g, int64_t nanoseconds) {
  if (nanoseconds <= 0) return Outcome::done();
  if (g.bubble != nullptr) return g.bubble->sleep(g, nanoseconds);
  M& m = *g.m;
  const int64_t when = m.scheduler.clock().after(nanoseconds);
  emit(m, EventKind::TimerSet, &g, nullptr, when);
  const Outcome parked = park(g, WaitReason::Sleep);
  add_timer(m, {when, nullptr, &g});
  return parked;
}

void lock_os_thread(G& g) {
  M& m = *g.m;
  ++m.lock_depth;
  m.locked_g = &g;
  g.locked_m = &m;
}

void unlock_os_thread(G& g) {
  M& m = *g.m;
  if (m.lock_depth == 0 || --m.lock_depth > 0) return;
  m.locked_g = nullptr;
  g.locked_m = nullptr;
}

void ready(M& m, G& woken) {
  leave_waiting(m, woken);
  emit(m, EventKind::Ready, &woken, nullptr, 0, m.g);
  enqueue_and_wake(m, woken, Queue::Runnext);
}

void start_coroutine(G& g, Coroutine& coroutine, void* body) {
  M& m = *g.m;
  G& child = new_goroutine(m);
  m.scheduler.executor().prepare_call(m, child, body);
  child.coroutine = &coroutine;
  child.wait_reason = WaitReason::Coroutine;
  child.wait_object = &coroutine;
  child.set_status(GStatus::Waiting);
  register_creation(m, child);
  emit(m, EventKind::Park, &child, &coroutine, static_cast<int64_t>(WaitReason::Coroutine));
  coroutine.suspended = &child;
}

Outcome switch_coroutine(G& g, Coroutine& coroutine) {
  if (coroutine.suspended == nullptr) return Outcome::fatal("coroswitch on exited coro");
  M& m = *g.m;
  G& target = *std::exchange(coroutine.suspended, &g);
  // A bubble must not look idle between the parking of one side and the waking of the other.
  if (target.bubble != nullptr) [[unlikely]]
    target.bubble->on_wake(target);
  const Outcome parked = park(g, WaitReason::Coroutine, &coroutine);
  switch_to(m, target, g);
  return parked;
}

}  // namespace minigo::runtime
