// The finalizers and cleanups that wait for objects to die, and the queue of those that are due.
#pragma once

#include <cstdint>
#include <list>
#include <map>
#include <mutex>

#include "runtime/memory/heap.h"

namespace minigo::runtime {

// The maps are ordered so that calls become due in the same order in every run.
struct FinalizerTable {
  struct Cleanup {
    const void* object = nullptr;
    Finalizer call;
  };

  mutable std::mutex mutex;                     // Guards every field below.
  std::map<const void*, Finalizer> finalizers;  // By object.
  std::map<uint64_t, Cleanup> cleanups;         // By handle.
  std::list<Finalizer> due;
  uint64_t last_handle = 0;
};

}  // namespace minigo::runtime
