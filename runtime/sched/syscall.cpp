#include "runtime/sched/syscall.h"

#include <utility>

namespace minigo::runtime {

void enter_syscall(G& g) { g.m->scheduler.enter_syscall(*g.m); }

void exit_syscall_and_wait(G& g) {
  M& m = *g.m;
  if (!m.scheduler.regain_p(m)) m.scheduler.wait_for_turn(m);
}

void Scheduler::enter_syscall(M& m) {
  emit(m, EventKind::SyscallEnter, m.g);
  P& p = *std::exchange(m.p, nullptr);
  m.g->set_status(GStatus::Syscall);
  m.old_p = &p;
  p.syscall_tick.advance();
  m.syscall_tick = p.syscall_tick.get();
  // Whoever stops the world raises the flag and then reads the status, so one of us sees the other.
  p.status.store(PStatus::Syscall);
  if ((p.preempt.load() & P::kStopWorld) != 0 && retake(p)) hand_off(p);
}

// Returns whether the caller now owns a P that was in a system call.
bool Scheduler::retake(P& p) {
  PStatus expected = PStatus::Syscall;
  if (!p.status.compare_exchange_strong(expected, PStatus::Running)) return false;
  p.syscall_tick.advance();
  announce(nullptr, EventKind::HandOff, &p);
  return true;
}

bool Scheduler::regain_p(M& m) {
  P& old = *std::exchange(m.old_p, nullptr);
  PStatus expected = PStatus::Syscall;
  if (!old.status.compare_exchange_strong(expected, PStatus::Running)) {
    if (P* idle = take_idle_p(Lock(mutex_), &old)) acquire(m, *idle);
  } else if (old.syscall_tick.get() == m.syscall_tick) {
    m.p = &old;
  } else {
    // It was handed off, and its new M is now in a system call of its own.
    old.syscall_tick.advance();
    announce(nullptr, EventKind::HandOff, &old);
    acquire(m, old);
  }
  if (m.p == nullptr) return false;
  m.p->admit(*m.g);
  m.g->set_status(GStatus::Running);
  emit(m, EventKind::SyscallExit, m.g, nullptr, 1);
  return true;
}

void Scheduler::queue_without_p(M& m) {
  G& g = *std::exchange(m.g, nullptr);
  emit(m, EventKind::SyscallExit, &g);
  g.set_status(GStatus::Runnable);
  put_global(m, g);
  // A P may have gone idle just before the G was queued.
  Lock lock(mutex_);
  if (P* idle = take_idle_p(lock)) acquire(m, *idle);
}

// For an M that has a G but no P, and cannot leave its C++ call. The G queues like any other, but
// locked to this M for the time being, so whoever picks it passes their P over.
void Scheduler::wait_for_turn(M& m) {
  G& g = *m.g;
  const bool from_syscall = g.status() == GStatus::Syscall;
  Lock lock(mutex_);
  if (P* idle = take_idle_p(lock)) {
    acquire(m, *idle);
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
  push_global(lock, one);
  ++locked_sleepers_;
  m.waiting_for_turn = true;
  lock.unlock();

  sleep_until_woken(m, Sleep::UntilCalled);
  if (!shutting_down()) g.locked_m = locked_before;  // Otherwise it may still be in a queue.
  g.set_status(GStatus::Running);
  m.p->tick.advance();
  emit(m, EventKind::Run, &g, nullptr, static_cast<int64_t>(Source::GlobalBatch));
}

}  // namespace minigo::runtime
