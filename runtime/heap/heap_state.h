// What a Heap shares with its AllocationCaches and Collections.
//
// Lock order: the finalizers' mutex, then `mutex`, then the span pool's.
#pragma once

#include <atomic>
#include <cstdint>
#include <functional>
#include <mutex>
#include <vector>

#include "runtime/heap/finalizers.h"
#include "runtime/heap/heap.h"
#include "runtime/heap/pacer.h"
#include "runtime/heap/span_pool.h"

namespace minigo::runtime {

struct Heap::State {
  explicit State(const HeapOptions& heap_options);

  // Adds a cache's counts, and returns the marking that they cost.
  int64_t add_allocations(int64_t objects, int64_t bytes);
  void update_goal();  // With `mutex` held.

  const HeapOptions options;
  std::function<void()> collection_hook;
  SpanPool spans;
  FinalizerTable finalizers;

  std::atomic<int64_t> objects_since_collection = 0;
  std::atomic<int64_t> bytes_since_collection = 0;
  std::atomic<int64_t> allowed_bytes = 0;  // How far `bytes_since_collection` may go.
  std::atomic<int64_t> allowed_objects = 0;
  std::atomic<bool> collection_wanted = false;  // From the request to the end of the collection.
  std::atomic<bool> is_marking = false;         // New objects are then born marked.
  std::atomic<double> marking_per_byte = 0, marking_per_object = 0;  // See Pacer::AssistRate.
  std::atomic<AllocationSampler*> sampler = nullptr;
  std::array<std::atomic<uint64_t>, std::tuple_size_v<CountsBySize>> allocations_by_size = {};

  mutable std::mutex mutex;  // Guards every field below.
  Pacer pacer;
  HeapStatistics history;  // As the last collection left it.
  std::vector<AllocationCache*> caches;
  uint64_t caches_made = 0;
};

}  // namespace minigo::runtime
