// The heap's side of one garbage collection. The scheduler decides who marks and when.
//
//   Collection collection(heap, queue);  // With the world stopped.
//   Marker(queue).add_root(pointer);     // Markers come and go, on any thread, and the program may
//   Marker(queue).mark();                // run between them if its write barriers are on.
//   collection.end_marking();            // With the world stopped, and no work left.
//   collection.finish();                 // On the same thread. The world may have started.
#pragma once

#include <cstdint>
#include <mutex>

#include "runtime/gc/marker.h"
#include "runtime/heap/heap.h"

namespace minigo::runtime {

// In bytes.
struct CollectionSizes {
  uint64_t at_start = 0, at_end = 0, live = 0, goal = 0;
  uint64_t stacks = 0, globals = 0;
};

class Collection {
 public:
  Collection(Heap& heap, MarkQueue& queue);
  Collection(const Collection&) = delete;
  Collection& operator=(const Collection&) = delete;

  MarkQueue& queue() const { return queue_; }

  // The program is about to run while marking goes on, and its allocations are to pay for that.
  // Returns the work that marking is expected to take.
  uint64_t begin_pacing();
  // It has turned out to take more.
  void pace_for_the_worst();

  // What finalizers, cleanups and weak pointers keep alive, whether or not any object dies.
  void add_finalizer_roots(Marker& marker);

  // True also of anything that is not on the heap, or is newer than the end of marking.
  bool is_marked(const void* pointer) const;

  // Marks all that is left to, with the roots above. Then it clears the weak pointers to dead
  // objects, queues the finalizers and cleanups that are due, and marks what those will need.
  // `finish` does so anyway; call it earlier to learn from `is_marked` what is freed.
  void mark_from_finalizers();

  // Marks again from the roots that `add_roots` gives, with the world stopped. Returns an object
  // that it reached and the first pass did not, or null.
  const void* find_missed_object(const std::function<void(Marker&)>& add_roots);

  void end_marking();
  // Lets sweeping begin, and sets the next goal.
  CollectionSizes finish();

 private:
  struct Allocations {
    int64_t objects = 0, bytes = 0;
  };

  Allocations flush_caches();
  void set_assist_rate(uint64_t work);
  void mark_finalizer_table(Marker& marker);
  void queue_due_calls();
  CollectionSizes record();

  Heap::State& heap_;
  MarkQueue& queue_;
  PageMap pages_;
  uint32_t sweep_number_;
  Allocations before_marking_, until_end_of_marking_;  // Since the last collection.
  MarkCounts first_pass_;                              // If there has been a second.
  std::unique_lock<std::mutex> finalizer_lock_;
  bool is_concurrent_ = false;
  bool has_finalizer_roots_ = false;
  bool has_queued_due_calls_ = false;
};

}  // namespace minigo::runtime
