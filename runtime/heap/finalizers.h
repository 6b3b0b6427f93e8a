// What waits for objects to die (finalizers, cleanups and weak pointers), and the queue of the
// calls that are due.
#pragma once

#include <atomic>
#include <cstdint>
#include <list>
#include <map>
#include <mutex>

#include "runtime/heap/heap.h"

namespace minigo::runtime {

// The maps are ordered so that calls become due in the same order in every run.
struct FinalizerTable {
  struct Cleanup {
    const void* object = nullptr;
    Finalizer call;
  };

  // From the end of marking until the weak pointers to dead objects have been cleared. The
  // collector holds `mutex` for all that time.
  std::atomic<bool> is_being_updated = false;

  mutable std::mutex mutex;                        // Guards every field below.
  std::map<const void*, Finalizer> finalizers;     // By object.
  std::map<uint64_t, Cleanup> cleanups;            // By handle.
  std::map<const void*, const void**> weak_cells;  // By the pointer that each holds.
  std::list<Finalizer> due;
  uint64_t last_handle = 0;
  FinalizerCounts finalizer_counts, cleanup_counts;
  FinalizerCounts* executing = nullptr;  // Those of the call that was taken last.
};

}  // namespace minigo::runtime
