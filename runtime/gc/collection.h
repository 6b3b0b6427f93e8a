// One garbage collection. No P may allocate or run Go code from its construction to `finish`.
//
//   Collection collection(heap);        // Flushes every AllocationCache.
//   collection.add_roots(stack, size);  // And the globals, and what the runtime holds.
//   collection.mark();                  // On as many threads at once as can be spared.
//   ...                                 // Optional stages: is_marked, more roots, mark again.
//   collection.finish();                // Once every call of `mark` has returned.
#pragma once

#include <cstddef>
#include <memory>

#include "runtime/heap/heap.h"

namespace minigo::runtime {

class Collection {
 public:
  explicit Collection(Heap& heap);
  ~Collection();
  Collection(const Collection&) = delete;
  Collection& operator=(const Collection&) = delete;

  // Roots are conservative: any word may be a pointer, to any byte of an object, or to nothing.
  // Add them from one thread while nobody marks. A range is read during `mark`, not before.
  void add_roots(const void* begin, size_t size);
  void add_root(const void* pointer);
  // Tells the pacer of memory that the caller has searched for such pointers itself.
  void count_roots(size_t size);
  // Of a range, only the words whose bits are set in `selection`. They are read at once.
  void add_selected_roots(const void* begin, size_t size, const uint64_t* selection);

  // Whether the last collection had enough to mark that waking more threads would have paid.
  bool wants_helpers() const;

  // Returns when all that the roots reach is marked. Threads may join at any time, and one that
  // comes late returns at once.
  void mark();

  // True also of anything that is not on the heap.
  bool is_marked(const void* pointer) const;

  // Queues the finalizers and cleanups that are due, and marks what any of them could hand back to
  // the program. `finish` does so anyway; call it earlier to learn from `is_marked` what is freed.
  void mark_from_finalizers();

  // Frees what is unmarked, and sets the next goal.
  void finish();

 private:
  struct State;
  std::unique_ptr<State> state_;
};

}  // namespace minigo::runtime
