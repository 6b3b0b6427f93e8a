// Takes a parked G back from what it waits on, as if it had never begun to wait. No Go program can
// do this; the REPL does, to stop an input and leave everything else as it was.
#pragma once

#include "runtime/sched/g.h"

namespace minigo::runtime {

// `caller` is running, and has stopped the world. On success it owns `parked`, whose operation has
// no result. A wait for the kernel or for a coroutine cannot be cancelled.
bool cancel_wait(G& caller, G& parked);

}  // namespace minigo::runtime
