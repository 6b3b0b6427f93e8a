#include "runtime/sched/thread_pool.h"

#include <algorithm>
#include <utility>

#include "runtime/sched/goroutine.h"
#include "runtime/sched/scheduler.h"
#include "runtime/sched/timers.h"

namespace minigo::runtime {
namespace {

// A function is compiled on the stack of the M that first calls it. This is twice what the deepest
// code that the parser admits needs, whatever `ulimit -s` would give.
constexpr size_t kThreadStackBytes = 8 << 20;

// Tells a sleeping M to go on with `p` once it is woken.
void set_next_p(M& m, P& p) {
  m.next_p = &p;
  m.is_resumed = true;
}

bool has_something_to_poll(Scheduler& scheduler) {
  return scheduler.poll_source().has_waiters() || earliest_timer(scheduler) != kNever;
}

void* thread_body(void* argument) {
  M& m = *static_cast<M*>(argument);
  ThreadPool& threads = m.scheduler.threads();
  m.scheduler.executor().on_thread_start(m);
  m.ended = !threads.sleep_until_woken(m, ThreadPool::Sleep::UntilResumedOrShutDown);
  threads.run(m);
  return nullptr;
}

bool start_thread(M& m) {
  pthread_t thread{};
  pthread_attr_t attributes;
  pthread_attr_init(&attributes);
  pthread_attr_setstacksize(&attributes, kThreadStackBytes);
  const int failure = pthread_create(&thread, &attributes, thread_body, &m);
  pthread_attr_destroy(&attributes);
  if (failure == 0) m.thread = thread;
  return failure == 0;
}

void join(const std::vector<std::unique_ptr<M>>& ms) {
  for (const auto& m : ms) {
    if (m->thread) pthread_join(*m->thread, nullptr);
  }
}

}  // namespace

M& ThreadPool::create_main_m(const SchedulerLock&) {
  scheduler_.record_event(nullptr, EventKind::ThreadCreate, nullptr, nullptr, next_id_);
  return *ms_.emplace_back(
      std::make_unique<M>(scheduler_, next_id_++, scheduler_.options().events));
}

// The new M starts asleep, as if it had been taken from the idle list. Null if there are too many.
M* ThreadPool::create_m(const SchedulerLock& lock) {
  if (count(lock) >= max_threads_) return nullptr;
  auto m = std::make_unique<M>(scheduler_, next_id_, scheduler_.options().events);
  m->wait_observer = scheduler_.wait_observer();
  if (scheduler_.options().start_threads && !start_thread(*m)) return nullptr;
  scheduler_.record_event(nullptr, EventKind::ThreadCreate, nullptr, nullptr, next_id_++);
  return ms_.emplace_back(std::move(m)).get();
}

M* ThreadPool::take_idle_m(const SchedulerLock&) {
  M* m = idle_.back();
  idle_.pop_back();
  return m;
}

void ThreadPool::run(M& m) {
  m.stack_base = static_cast<const std::byte*>(__builtin_frame_address(0));
  while (G* g = next_goroutine(m)) scheduler_.executor().run(m, *g);
  scheduler_.executor().on_thread_end(m);
}

// Each thread that ends joins the one that ended before it, so at most one is left unjoined.
void ThreadPool::end_thread(M& m) {
  P& p = release_p(m);
  emit(m, EventKind::ThreadEnd);
  std::vector<std::unique_ptr<M>> earlier;
  SchedulerLock lock = scheduler_.lock();
  if (!scheduler_.shutting_down()) {
    const auto self = std::ranges::find(ms_, &m, &std::unique_ptr<M>::get);
    earlier.swap(ended_);
    ended_.push_back(std::move(*self));
    ms_.erase(self);
  }
  find_owner(lock, p);
  join(earlier);
}

// After shut_down no M is created or removed, so the lists can be read without the lock.
void ThreadPool::join_all() {
  join(ms_);
  join(ended_);
}

void ThreadPool::start_m(SchedulerLock& lock, P& p, bool spinning) {
  M* m = nullptr;
  if (!scheduler_.shutting_down()) m = idle_.empty() ? create_m(lock) : take_idle_m(lock);
  if (m != nullptr) {
    m->spinning = spinning;
    set_next_p(*m, p);
    lock.unlock();
    m->note.wake();
    return;
  }
  if (spinning) scheduler_.spinners().cancel_reservation();
  retire_p(lock, p);
  const int limit = std::min(max_threads_, count(lock));  // The system may allow fewer.
  lock.unlock();
  if (!scheduler_.shutting_down()) scheduler_.executor().on_thread_exhaustion(limit);
}

void ThreadPool::hand_off(P& p) {
  SchedulerLock lock = scheduler_.lock();
  find_owner(lock, p);
}

void ThreadPool::find_owner(SchedulerLock& lock, P& p) {
  if (scheduler_.world().is_stopping() || scheduler_.shutting_down()) {
    retire_p(lock, p);
    return lock.unlock();
  }
  if (!p.run_queue.empty() || scheduler_.queues().has_global_work() ||
      scheduler_.collector().has_work_for(p)) {
    return start_m(lock, p, false);
  }

  PollingThread& polling = scheduler_.polling_thread();
  Spinners& spinners = scheduler_.spinners();
  const bool can_spin = scheduler_.procs() > 1;
  const bool needs_poller = !polling.exists() && has_something_to_poll(scheduler_);
  // Producers on the other Ps may have found nobody to wake.
  const bool needs_spinner = can_spin && scheduler_.ps().idle_count() == 0 && spinners.count() == 0;
  if (needs_poller || needs_spinner) {
    if (can_spin) spinners.reserve();
    spinners.set_needed(lock, false);
    return start_m(lock, p, can_spin);
  }
  scheduler_.ps().push_idle(lock, p);
  polling.wake_if_later_than(p.timers.earliest());
  check_deadlock(lock);
}

// An M that is waiting for its turn needs a P even to shut down.
void ThreadPool::retire_p(const SchedulerLock& lock, P& p) {
  if (scheduler_.world().is_stopping()) return scheduler_.world().stop_p(lock, p);
  for (const auto& m : ms_) {
    if (!scheduler_.shutting_down() || !std::exchange(m->waiting_for_turn, false)) continue;
    set_next_p(*m, p);
    return m->note.wake();
  }
  scheduler_.ps().push_idle(lock, p);
}

void ThreadPool::pass_p_to_locked_m(M& m, G& g) {
  M& owner = *g.locked_m;
  P& p = release_p(m);
  const SchedulerLock lock = scheduler_.lock();
  if (scheduler_.shutting_down()) return retire_p(lock, p);
  --locked_sleepers_;
  owner.waiting_for_turn = false;
  set_next_p(owner, p);
  owner.note.wake();
}

bool ThreadPool::sleep_until_woken(M& m, Sleep sleep) {
  for (;;) {
    if (sleep == Sleep::UntilResumed && scheduler_.world().is_stopping()) {
      m.note.spin_then_sleep();
    } else {
      m.note.sleep();
    }
    // Read first: an M that was given a P before the shutdown must still take it.
    const bool give_up = sleep == Sleep::UntilResumedOrShutDown && scheduler_.shutting_down();
    if (m.is_resumed.exchange(false)) break;
    if (give_up) return false;
  }
  if (m.next_p != nullptr) acquire_p(m, *std::exchange(m.next_p, nullptr));
  if (m.spinning) emit(m, EventKind::ThreadSpin);
  return true;
}

void ThreadPool::sleep_idle(M& m) {
  emit(m, EventKind::ThreadPark);
  SchedulerLock lock = scheduler_.lock();
  if (scheduler_.shutting_down()) {
    m.ended = true;
    return;
  }
  idle_.push_back(&m);
  check_deadlock(lock);
  m.ended = !sleep_until_woken(m, Sleep::UntilResumedOrShutDown);
}

bool ThreadPool::sleep_until_locked_g_runs(M& m) {
  if (m.p != nullptr) hand_off(release_p(m));
  SchedulerLock lock = scheduler_.lock();
  if (scheduler_.shutting_down() && !m.is_resumed) return false;
  ++locked_sleepers_;
  check_deadlock(lock);
  return sleep_until_woken(m, Sleep::UntilResumedOrShutDown);
}

// The G queues like any other, but locked to this M for the time being, so whoever picks it passes
// their P over.
void ThreadPool::wait_for_turn(M& m) {
  G& g = *m.g;
  const bool from_syscall = g.status() == GStatus::Syscall;
  SchedulerLock lock = scheduler_.lock();
  if (P* idle = scheduler_.ps().take_idle(lock)) {
    acquire_p(m, *idle);
    g.set_status(GStatus::Running);
    if (from_syscall) emit(m, EventKind::SyscallExit, &g, nullptr, 1);
    return;
  }
  emit(m, from_syscall ? EventKind::SyscallExit : EventKind::Preempt, &g);
  emit(m, EventKind::QueueGlobal, &g);
  M* const locked_before = std::exchange(g.locked_m, &m);
  g.set_status(GStatus::Runnable);
  GList one;
  one.push_back(g);
  scheduler_.queues().append_global(lock, one);
  ++locked_sleepers_;
  m.waiting_for_turn = true;
  lock.unlock();

  sleep_until_woken(m, Sleep::UntilResumed);
  // After a shutdown the G may still be in a queue, where it is not this M's to change.
  if (!scheduler_.shutting_down()) g.locked_m = locked_before;
  g.set_status(GStatus::Running);
  m.p->tick.advance();
  emit(m, EventKind::Run, &g, nullptr, static_cast<int64_t>(Source::GlobalBatch));
}

void ThreadPool::suspend_deadlock_check() {
  const SchedulerLock lock = scheduler_.lock();
  ++deadlock_check_suspensions_;
}

void ThreadPool::resume_deadlock_check() {
  SchedulerLock lock = scheduler_.lock();
  --deadlock_check_suspensions_;
  check_deadlock(lock);
}

// Called by whoever may have been the last to do anything.
void ThreadPool::check_deadlock(SchedulerLock& lock) {
  const int awake = static_cast<int>(ms_.size() - idle_.size()) - locked_sleepers_;
  const bool stuck = awake <= 1 && scheduler_.ps().all_idle() && deadlock_check_suspensions_ == 0 &&
                     !scheduler_.queues().has_global_work() && !scheduler_.shutting_down() &&
                     !has_something_to_poll(scheduler_);
  lock.unlock();
  if (!stuck) return;
  if (awake == 0) {
    scheduler_.executor().on_deadlock(scheduler_.gs().live_count() == 0
                                          ? "no goroutines (main called runtime.Goexit) - deadlock!"
                                          : "all goroutines are asleep - deadlock!");
  } else {
    scheduler_.polling_thread().wake();  // It may be waiting for a timer that has been stopped.
  }
}

int ThreadPool::count(const SchedulerLock&) const { return static_cast<int>(ms_.size()) + 1; }

int ThreadPool::count() const { return count(scheduler_.lock()); }

int ThreadPool::set_max_threads(int limit) {
  SchedulerLock lock = scheduler_.lock();
  const int previous = std::exchange(max_threads_, limit);
  const bool exceeded = count(lock) > limit;
  lock.unlock();
  if (exceeded) scheduler_.executor().on_thread_exhaustion(limit);
  return previous;
}

}  // namespace minigo::runtime
