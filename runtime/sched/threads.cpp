// How Ms are started, given Ps, put to sleep and ended.
#include <algorithm>
#include <system_error>
#include <utility>

#include "runtime/sched/goroutine.h"
#include "runtime/sched/scheduler.h"
#include "runtime/sched/sysmon.h"

namespace minigo::runtime {
namespace {

// A function is compiled on the stack of the M that first calls it. This is twice what the deepest
// code that the parser admits needs, whatever `ulimit -s` would give.
constexpr size_t kThreadStackBytes = 8 << 20;

void call(M& m, P& p) {
  m.next_p = &p;
  m.call.store(M::Call::GoOn);
}

}  // namespace

void Scheduler::push_idle_p(const Lock&, P& p) {
  p.status.store(PStatus::Idle);
  idle_ps_.push_back(&p);
  idle_p_count_.fetch_add(1);
}

P* Scheduler::take_idle_p(const Lock&, P* preferred) {
  if (idle_ps_.empty()) return nullptr;
  auto place = preferred == nullptr ? idle_ps_.end() : std::ranges::find(idle_ps_, preferred);
  if (place == idle_ps_.end()) --place;
  P* taken = *place;
  idle_ps_.erase(place);
  idle_p_count_.fetch_sub(1);
  taken->status.store(PStatus::Running);
  // Time spent idle belongs to no slice.
  taken->owner_tick.advance();
  taken->preempt.fetch_and(~P::kSliceOver);
  if (std::exchange(sysmon_dozing_, false) && !shutting_down()) sysmon_->wake();
  return taken;
}

void Scheduler::acquire(M& m, P& p) {
  m.p = &p;
  p.status.store(PStatus::Running);
  emit(m, EventKind::Acquire);
}

P& Scheduler::release(M& m) {
  emit(m, EventKind::Release);
  return *std::exchange(m.p, nullptr);
}

void Scheduler::wake_p_slowly() {
  // With no idle P, an M that is about to give one up must spin instead. It reads the flag under
  // the lock, so once the flag is up, producers need not take the lock again.
  if (idle_p_count() == 0 && need_spinning_.load()) return;
  int none = 0;
  if (!spinning_count_.compare_exchange_strong(none, 1)) return;
  Lock lock(mutex_);
  P* idle = take_idle_p(lock);
  need_spinning_ = idle == nullptr;
  if (idle == nullptr) {
    spinning_count_.fetch_sub(1);
    return;
  }
  start_m(lock, *idle, true);
}

// If `spinning`, the caller has already counted the M as a spinner.
void Scheduler::start_m(Lock& lock, P& p, bool spinning) {
  M* m = nullptr;
  if (!shutting_down()) m = idle_ms_.empty() ? create_m(lock) : take_idle_m(lock);
  if (m != nullptr) {
    m->spinning = spinning;
    call(*m, p);
    lock.unlock();
    m->note.wake();
    return;
  }
  if (spinning) spinning_count_.fetch_sub(1);
  retire_p(lock, p);
  const int limit = std::min(max_threads_, thread_count(lock));  // The system may allow fewer.
  lock.unlock();
  if (!shutting_down()) executor_.on_thread_exhaustion(limit);
}

M* Scheduler::take_idle_m(const Lock&) {
  M* m = idle_ms_.back();
  idle_ms_.pop_back();
  return m;
}

// The new M starts asleep, as if it had been taken from the idle list. Null if there are too many.
M* Scheduler::create_m(const Lock& lock) {
  if (thread_count(lock) >= max_threads_) return nullptr;
  auto m = std::make_unique<M>(*this, next_m_id_, options_.events);
  m->wait_observer = wait_observer_.load();
  if (options_.start_threads) {
    const auto body = [](void* argument) -> void* {
      M& self = *static_cast<M*>(argument);
      self.scheduler.executor_.on_thread_start(self);
      self.ended = !self.scheduler.sleep_until_woken(self, Sleep::UntilCalledOrShutDown);
      self.scheduler.run_m(self);
      return nullptr;
    };
    pthread_t thread{};
    pthread_attr_t attributes;
    pthread_attr_init(&attributes);
    pthread_attr_setstacksize(&attributes, kThreadStackBytes);
    const int failure = pthread_create(&thread, &attributes, body, m.get());
    pthread_attr_destroy(&attributes);
    if (failure != 0) return nullptr;
    m->thread = thread;
  }
  announce(nullptr, EventKind::ThreadCreate, nullptr, nullptr, next_m_id_++);
  return ms_.emplace_back(std::move(m)).get();
}

void Scheduler::run_m(M& m) {
  while (G* g = next_goroutine(m)) executor_.run(m, *g);
  executor_.on_thread_end(m);
}

void Scheduler::observe_waits(WaitObserver& observer) {
  const Lock lock(mutex_);
  wait_observer_ = &observer;
  for (const auto& m : ms_) m->wait_observer = &observer;
}

void Scheduler::hand_off(P& p) {
  Lock lock(mutex_);
  find_owner(lock, p);
}

// Gives a P that has lost its M to another, if there is a reason to.
void Scheduler::find_owner(Lock& lock, P& p) {
  if (stopping_ || shutting_down()) {
    retire_p(lock, p);
    return lock.unlock();
  }
  if (!p.run_queue.empty() || !global_queue_.empty()) return start_m(lock, p, false);

  const bool needs_poller =
      poll_until_.load() == 0 && (poller_.has_waiters() || earliest_timer() != kNever);
  // Producers on the other Ps may have found nobody to wake.
  const bool needs_spinner = procs() > 1 && idle_ps_.empty() && spinning_count_.load() == 0;
  if (needs_poller || needs_spinner) {
    if (procs() > 1) spinning_count_.fetch_add(1);
    need_spinning_ = false;
    return start_m(lock, p, procs() > 1);
  }
  push_idle_p(lock, p);
  if (p.timers.earliest() < poll_until_.load()) poller_.interrupt();
  check_deadlock(lock);
}

// Puts away a P that must start no new work. An M that is waiting for its turn needs one even to
// shut down.
void Scheduler::retire_p(const Lock& lock, P& p) {
  if (stopping_) return stop_p(lock, p);
  for (const auto& m : ms_) {
    if (!shutting_down() || !std::exchange(m->waiting_for_turn, false)) continue;
    call(*m, p);
    return m->note.wake();
  }
  push_idle_p(lock, p);
}

void Scheduler::sleep_idle(M& m) {
  emit(m, EventKind::ThreadPark);
  Lock lock(mutex_);
  if (shutting_down()) {
    m.ended = true;
    return;
  }
  idle_ms_.push_back(&m);
  check_deadlock(lock);
  m.ended = !sleep_until_woken(m, Sleep::UntilCalledOrShutDown);
}

// Returns whether it was called, and then has the P that came with the call, if any.
bool Scheduler::sleep_until_woken(M& m, Sleep sleep) {
  for (;;) {
    if (sleep == Sleep::UntilCalled && stopping_.load()) {
      m.note.spin_then_sleep();
    } else {
      m.note.sleep();
    }
    // Read first: a call made before the shutdown must still be answered.
    const bool give_up = sleep == Sleep::UntilCalledOrShutDown && shutting_down();
    const M::Call reason = m.call.exchange(M::Call::None);
    if (reason == M::Call::GoOn) break;
    if (reason == M::Call::HelpCollect) help_collect();
    if (give_up) return false;
  }
  if (m.next_p != nullptr) acquire(m, *std::exchange(m.next_p, nullptr));
  if (m.spinning) emit(m, EventKind::ThreadSpin);
  return true;
}

bool Scheduler::sleep_until_locked_g_runs(M& m) {
  if (m.p != nullptr) hand_off(release(m));
  Lock lock(mutex_);
  if (shutting_down() && m.call.load() == M::Call::None) return false;
  ++locked_sleepers_;
  check_deadlock(lock);
  return sleep_until_woken(m, Sleep::UntilCalledOrShutDown);
}

// Only its own M may run `g`, so that M gets this one's P.
void Scheduler::pass_p_to_locked_m(M& m, G& g) {
  M& owner = *g.locked_m;
  P& p = release(m);
  const Lock lock(mutex_);
  if (shutting_down()) return retire_p(lock, p);
  --locked_sleepers_;
  owner.waiting_for_turn = false;
  call(owner, p);
  owner.note.wake();
}

// Each thread that ends joins the one that ended before it, so at most one is left unjoined.
void Scheduler::end_thread(M& m) {
  P& p = release(m);
  emit(m, EventKind::ThreadEnd);
  std::vector<std::unique_ptr<M>> earlier;
  Lock lock(mutex_);
  if (!shutting_down()) {
    const auto self = std::ranges::find(ms_, &m, &std::unique_ptr<M>::get);
    earlier.swap(ended_ms_);
    ended_ms_.push_back(std::move(*self));
    ms_.erase(self);
  }
  find_owner(lock, p);
  for (const auto& ended : earlier) {
    if (ended->thread) pthread_join(*ended->thread, nullptr);
  }
}

// Called by whoever may have been the last to do anything.
void Scheduler::check_deadlock(Lock& lock) {
  const int awake = static_cast<int>(ms_.size() - idle_ms_.size()) - locked_sleepers_;
  const bool stuck = awake <= 1 && idle_p_count() == procs() && outside_waiters_ == 0 &&
                     global_queue_.empty() && !shutting_down() && !poller_.has_waiters() &&
                     earliest_timer() == kNever;
  lock.unlock();
  if (!stuck) return;
  if (awake == 0) {
    executor_.on_deadlock(goroutine_count() == 0
                              ? "no goroutines (main called runtime.Goexit) - deadlock!"
                              : "all goroutines are asleep - deadlock!");
  } else if (poll_until_.load() != 0) {
    poller_.interrupt();  // That M is waiting for a timer that has since been stopped.
  }
}

int Scheduler::thread_count(const Lock&) const { return static_cast<int>(ms_.size()) + 1; }

int Scheduler::thread_count() { return thread_count(Lock(mutex_)); }

int Scheduler::set_max_threads(int limit) {
  Lock lock(mutex_);
  const int previous = std::exchange(max_threads_, limit);
  const bool exceeded = thread_count(lock) > limit;
  lock.unlock();
  if (exceeded) executor_.on_thread_exhaustion(limit);
  return previous;
}

// A program with one goroutine and no timers has no use for sysmon, and starts faster without it.
void Scheduler::start_sysmon() {
  Lock lock(mutex_);
  if (sysmon_started_.exchange(true) || shutting_down()) return;
  sysmon_ = std::make_unique<Sysmon>(*this);
  try {
    sysmon_->start();
  } catch (const std::system_error&) {
    const int limit = static_cast<int>(ms_.size());
    lock.unlock();
    executor_.on_thread_exhaustion(limit);
  }
}

}  // namespace minigo::runtime
