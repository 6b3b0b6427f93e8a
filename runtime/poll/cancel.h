// The poller's part of runtime/sync/cancel.h.
#pragma once

#include "runtime/sched/g.h"

namespace minigo::runtime {

// Takes a G out of the queue of the descriptor that it waits on. The world is stopped. False if it
// waits on none, or the poller is already waking it. Not for a run whose sockets are simulated.
bool cancel_poll_wait(G& parked);

}  // namespace minigo::runtime
