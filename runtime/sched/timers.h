// How timers get run: by their own P whenever it schedules, or else by the polling thread.
#pragma once

#include <cstdint>

#include "runtime/sched/p.h"

namespace minigo::runtime {

// Adds a timer to the P of `m`, and sees to it that some thread will be awake when it is due.
void add_timer(M& m, TimerHeap::Entry entry);

// Fires the timers of `p` that are due. What they wake goes to the P of `m`. Returns whether any
// was due.
bool run_timers(M& m, P& p);

// For an entry that has just left its heap.
void fire_timer(M& m, const TimerHeap::Entry& due, int64_t now);

// When the first timer of any P is due, or kNever.
int64_t earliest_timer(const Scheduler& scheduler);

}  // namespace minigo::runtime
