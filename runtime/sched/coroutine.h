// A coroutine is a pair of goroutines of which exactly one runs, as iter.Pull needs. A switch
// passes the thread straight to the other side, through no queue.
#pragma once

#include "runtime/sched/g.h"

namespace minigo::runtime {

// One zeroed word on the Go heap.
struct Coroutine {
  G* suspended;
};

// Creates the goroutine that will call `body`, a Go func(), at the first switch. When it ends, by
// returning or by Goexit, the other side resumes.
void start_coroutine(G& g, Coroutine& coroutine, void* body);

// Suspends `g` and resumes the other side.
Outcome switch_coroutine(G& g, Coroutine& coroutine);

}  // namespace minigo::runtime
