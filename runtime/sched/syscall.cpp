#include "runtime/sched/syscall.h"

#include <utility>

namespace minigo::runtime {

void enter_syscall(G& g) {
  M& m = *g.m;
  emit(m, EventKind::SyscallEnter, &g);
  P& p = *std::exchange(m.p, nullptr);
  g.set_status(GStatus::Syscall);
  m.old_p = &p;
  p.syscall_tick.advance();
  m.syscall_tick = p.syscall_tick.get();
  // Whoever stops the world raises the flag and then reads the status, so one of us sees the other.
  p.status.store(PStatus::Syscall);
  if ((p.preempt.load() & P::kStopWorld) != 0 && retake_p(m.scheduler, p)) {
    m.scheduler.threads().hand_off(p);
  }
}

void exit_syscall_and_wait(G& g) {
  M& m = *g.m;
  if (regain_p(m)) return;
  m.scheduler.threads().wait_for_turn(m);
  m.scheduler.collector().roots().scan_before_running(m, g);
}

bool retake_p(Scheduler& scheduler, P& p) {
  PStatus expected = PStatus::Syscall;
  if (!p.status.compare_exchange_strong(expected, PStatus::Running)) return false;
  p.syscall_tick.advance();
  scheduler.record_event(nullptr, EventKind::HandOff, &p);
  return true;
}

bool regain_p(M& m) {
  Scheduler& scheduler = m.scheduler;
  P& old = *std::exchange(m.old_p, nullptr);
  PStatus expected = PStatus::Syscall;
  if (!old.status.compare_exchange_strong(expected, PStatus::Running)) {
    if (P* idle = scheduler.ps().take_idle(scheduler.lock(), &old)) acquire_p(m, *idle);
  } else if (old.syscall_tick.get() == m.syscall_tick) {
    m.p = &old;
  } else {
    // It was handed off, and its new M is now in a system call of its own.
    old.syscall_tick.advance();
    scheduler.record_event(nullptr, EventKind::HandOff, &old);
    acquire_p(m, old);
  }
  if (m.p == nullptr) return false;
  m.p->flag_if_interrupted(*m.g);
  m.g->set_status(GStatus::Running);
  emit(m, EventKind::SyscallExit, m.g, nullptr, 1);
  scheduler.collector().roots().scan_before_running(m, *m.g);
  return true;
}

void queue_without_p(M& m) {
  G& g = *std::exchange(m.g, nullptr);
  emit(m, EventKind::SyscallExit, &g);
  g.set_status(GStatus::Runnable);
  m.scheduler.policy().enqueue(m, g, Queue::Global);
  // A P may have gone idle just before the G was queued.
  const SchedulerLock lock = m.scheduler.lock();
  if (P* idle = m.scheduler.ps().take_idle(lock)) acquire_p(m, *idle);
}

}  // namespace minigo::runtime
