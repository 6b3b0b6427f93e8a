// A counting semaphore in one uint32 of Go memory, on which the types of package sync park.
// A release goes straight to the first waiter, so a woken G never has to try again.
#pragma once

#include <cstdint>

#include "runtime/sched/g.h"

namespace minigo::runtime {

struct SemaphoreWait {
  WaitReason reason = WaitReason::Semaphore;
  void* object = nullptr;               // The mutex or wait group, which becomes G::wait_object.
  Continuation continuation = nullptr;  // Runs only if the G had to park.
  bool at_front = false;
  WakeSource source = WakeSource::Anywhere;
};

Outcome acquire_semaphore(G& g, uint32_t& semaphore, SemaphoreWait wait = {});

// Returns whether it woke a G, which is then in the caller's runnext.
bool release_semaphore(G& g, uint32_t& semaphore);

}  // namespace minigo::runtime
