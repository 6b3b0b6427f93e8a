// Gives back the memory of stacks that were once much deeper than they are now.
//
// A stack of frames shrinks by moving, and whoever wakes a parked goroutine may write to it. So a
// scan only notes the goroutine, and the move waits for the pause at the end of marking. The local
// stack moves nothing, and shrinks during the scan.
#pragma once

#include <cstdlib>
#include <memory>
#include <mutex>
#include <vector>

#include "runtime/heap/heap.h"
#include "vm/stack/frames.h"

namespace minigo::vm {

class StackShrinker {
 public:
  StackShrinker(const bytecode::CodeSpace& space, runtime::Heap& heap)
      : space_(space), heap_(heap) {}

  // The caller is scanning `g`.
  void consider(Goroutine& g);
  // With the world stopped, for a bounded time. Those that it leaves are noted again next time.
  void move_stacks(const runtime::M& m);
  // After that pause, since freeing large blocks takes system calls.
  void free_old_stacks();

 private:
  void shrink_locals(Goroutine& g);
  size_t move_stack(Goroutine& g);

  const bytecode::CodeSpace& space_;
  runtime::Heap& heap_;
  std::atomic<size_t> untrimmed_bytes_ = 0;  // Freed, but perhaps still kept by malloc.

  std::mutex mutex_;  // Guards the fields below.
  std::vector<Goroutine*> noted_;
  std::vector<std::unique_ptr<void, decltype(&std::free)>> old_stacks_;
};

}  // namespace minigo::vm
