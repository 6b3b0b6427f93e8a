// The waiters of a sync.Cond. Cond.Wait takes a ticket, unlocks its Locker, waits for the ticket
// to be called and locks again. As the ticket is taken first, no signal is lost in between.
#pragma once

#include <cstdint>

#include "runtime/sched/spin_lock.h"
#include "runtime/sched/wait_queue.h"

namespace minigo::runtime {

// In Go: struct { issued, called uint32; lock, waiters uintptr }
struct Cond {
  uint32_t issued, called;  // Tickets below `called` have been signalled. Both wrap.
  SpinLock lock;            // Guards every field.
  WaitQueue waiters;        // In ticket order.
};

uint32_t take_ticket(Cond& cond);
Outcome wait(G& g, Cond& cond, uint32_t ticket);
// These two never park. It is a fatal error to wake a member of a bubble from outside it.
Outcome signal(G& g, Cond& cond);
Outcome broadcast(G& g, Cond& cond);

}  // namespace minigo::runtime
