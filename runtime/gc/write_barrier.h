// While the collector marks, the program goes on changing pointers. It could hide an object, by
// copying the only pointer to it into something that has been scanned and erasing the original.
//
// So whoever is about to overwrite a pointer tells the barrier, which has the old target marked.
// Then all that was reachable when marking began gets marked, and newer objects are born so. Stacks
// need no barrier, because each is scanned before its goroutine next runs. That is also why the new
// pointer needs none: it comes from a stack that has been scanned, or from the heap.
//
// Each P has a barrier, which gathers pointers and marks them in batches.
#pragma once

#include <array>
#include <cstddef>

#include "runtime/gc/racing_word.h"

namespace minigo::runtime {

class MarkQueue;

struct WriteBarrier {
  // The word at `place` is about to change.
  void before_write(const void* place) {
    if (is_on) [[unlikely]]
      record(reinterpret_cast<const void*>(load_racing_word(place)));
  }
  // The same for memory in which any word may be a pointer.
  void before_write(const void* place, size_t size) {
    if (is_on) [[unlikely]]
      record_words(place, size);
  }
  // For a pointer that the program gets from where marking does not look, such as a weak pointer,
  // or that the runtime drops from one of its own tables.
  void keep(const void* pointer) {
    if (is_on) [[unlikely]]
      record(pointer);
  }

  // With the world stopped.
  void turn_on(MarkQueue& marking);
  void turn_off() { is_on = false; }

  // Marks what has been gathered, and leaves the scanning of it in the queue.
  void flush();

  // Machine code uses the first three itself.
  const void** next = buffer.data();
  const void** end = buffer.data() + kCapacity;
  bool is_on = false;

  static constexpr size_t kCapacity = 256;
  MarkQueue* queue = nullptr;
  std::array<const void*, kCapacity> buffer;

 private:
  void record(const void* pointer);
  void record_words(const void* place, size_t size);
};

}  // namespace minigo::runtime
