// A call that may block in the kernel is bracketed by enter_syscall and one of the exits, so that
// sysmon can hand the P to another thread meanwhile.
//
// In between the thread has no P and a collection may be running. It may use heap objects that
// the G's stack points to, but must not allocate or store Go pointers.
#pragma once

#include "runtime/sched/g.h"
#include "runtime/sched/scheduler.h"

namespace minigo::runtime {

void enter_syscall(G& g);

// Takes `p` from an M that is in a system call. Returns whether the caller now owns it.
bool retake_p(Scheduler& scheduler, P& p);

// The two halves of exit_syscall. The first returns whether `m` has a P again.
bool regain_p(M& m);
void queue_without_p(M& m);

// Takes the old P or an idle one and returns Done. If there is none, the G joins the global queue
// and the outcome is Parked, so any results must be in its stack already.
inline Outcome exit_syscall(G& g) {
  M& m = *g.m;
  if (regain_p(m)) return Outcome::done();
  queue_without_p(m);
  return Outcome::parked();
}

// For a caller that has more to do in C++, such as allocating its result: it always returns with
// a P. If none is free the G queues as above, but the thread waits for the G's turn.
void exit_syscall_and_wait(G& g);

}  // namespace minigo::runtime
