// Finds goroutines that can never wake, as part of a collection.
//
// A goroutine that is blocked on a channel or a lock can be woken only by one that can reach the
// same object. So marking starts from the goroutines that are not blocked, and takes in a blocked
// one's stack only once what it waits on has been marked. Those left over at the end have leaked.
// The world is stopped throughout, so that the answer is for one instant.
#pragma once

#include <vector>

#include "runtime/sched/g.h"

namespace minigo::runtime {

class Collection;
class Scheduler;

struct Leaks {
  std::vector<G*> lost;
  // Blocked on something that a package-level variable leads to, so any later code could wake them.
  std::vector<G*> held_by_globals;
  // Every goroutine of the program is blocked and no timer is set, which is a deadlock.
  bool all_blocked = false;
};

// Whether only another goroutine, or a timer's channel, could wake `g`.
bool is_blocked(const G& g);

// With the world stopped, and the roots of the global variables already added, marks all the rest
// that an ordinary collection does.
Leaks mark_and_find_leaks(Scheduler& scheduler, Collection& collection);

}  // namespace minigo::runtime
