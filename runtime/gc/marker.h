// Marking, on any number of threads. Each has a Marker with private stacks of work, and gives part
// of them to the shared MarkQueue only while another thread is waiting there.
//
// Two threads may both find an object unmarked and both scan it. That is rare and harmless, and
// much cheaper than claiming every object with a locked instruction.
#pragma once

#include <atomic>
#include <condition_variable>
#include <cstddef>
#include <cstdint>
#include <mutex>
#include <vector>

#include "runtime/heap/address_space.h"
#include "runtime/types/type.h"

namespace minigo::runtime {

struct MarkWork {
  // Up to 64 words, of which those in the mask may be pointers.
  struct Words {
    const std::byte* start;
    uint64_t pointer_mask;
  };
  // As many values of `element` as fit. If that is null, any word may be a pointer.
  struct Block {
    size_t stride() const { return element == nullptr ? kWordSize : element->size; }

    const std::byte* start;
    size_t size;
    const Type* element;
  };

  bool empty() const { return words.empty() && blocks.empty(); }

  std::vector<Words> words;
  std::vector<Block> blocks;
};

struct MarkCounts {
  uint64_t objects = 0;
  uint64_t bytes = 0;
  uint64_t pointer_free_bytes = 0;
};

class MarkQueue {
 public:
  // Only while nobody marks.
  void add(const MarkWork::Block& block) { work_.blocks.push_back(block); }
  const MarkCounts& counts() const { return counts_; }

 private:
  friend class Marker;

  std::atomic<bool> has_idle_marker_ = false;  // Whether a thread waits for work.
  std::condition_variable changed_;
  std::mutex mutex_;  // Guards every field below.
  MarkWork work_;
  size_t busy_markers_ = 0;
  MarkCounts counts_;
};

class Marker {
 public:
  Marker(const PageMap& pages, MarkQueue& queue) : pages_(pages), queue_(queue) {}

  // Marks the object that `address` points into, if any. `run` marks what that refers to.
  void add_object(uintptr_t address);
  // Leaves the object itself unmarked, unless it can reach itself.
  void add_referents(uintptr_t address);

  // Returns when no thread has work left.
  void run();

 private:
  class Scanner;

  MarkWork::Block pop_block();
  void push_parts(const std::byte* start, const Type* type);  // Of a value too large for a mask.
  void scan_some();
  void share();

  const PageMap pages_;
  MarkQueue& queue_;
  MarkWork work_;
  MarkCounts counts_;
};

}  // namespace minigo::runtime
