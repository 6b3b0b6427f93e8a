// Marking, on any number of threads. An object that is marked but not yet scanned is work. A thread
// makes a Marker for each turn at marking, which takes work from the shared MarkQueue, keeps what
// that leads to on private stacks, and puts back whatever is left.
//
// Two threads may both find an object unmarked and both scan it. That is rare and harmless, and
// much cheaper than claiming every object with a locked instruction.
#pragma once

#include <atomic>
#include <cstddef>
#include <cstdint>
#include <mutex>
#include <span>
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
  bool operator==(const MarkCounts&) const = default;
  void operator+=(const MarkCounts& more);

  uint64_t objects = 0;
  uint64_t bytes = 0;
  uint64_t pointer_free_bytes = 0;
  uint64_t root_bytes = 0;
  uint64_t stack_bytes = 0;  // Among those.
  uint64_t work = 0;         // Roughly the bytes scanned. Allocation is paced against this.
};

// Whether a root is known to be a pointer, or is only a word that may be one.
enum class Certainty : uint8_t { Pointer, AnyWord };

class MarkQueue {
 public:
  // The checking pass goes over the marked objects again, and notes one that is not.
  enum class Pass : uint8_t { Mark, Check };

  // While there is no Marker. Objects outside `pages` are left alone.
  void begin(const PageMap& pages, Pass pass);
  const void* missed_object() const { return missed_; }

  bool has_work() const { return has_work_.load(); }
  // Of the Markers that have ended.
  MarkCounts counts() const;

 private:
  friend class Marker;

  PageMap pages_;
  Pass pass_ = Pass::Mark;
  const void* missed_ = nullptr;
  std::atomic<bool> has_work_ = false;
  mutable std::mutex mutex_;  // Guards every field below.
  MarkWork work_;
  MarkCounts counts_;
};

class Marker {
 public:
  explicit Marker(MarkQueue& queue) : queue_(queue) {}
  ~Marker();
  Marker(const Marker&) = delete;
  Marker& operator=(const Marker&) = delete;

  // A root may point to any byte of an object, or to nothing on the heap.
  void add_root(const void* pointer) { add_roots({&pointer, 1}); }
  void add_roots(std::span<const void* const> pointers, Certainty certainty = Certainty::Pointer);
  // Every word of it is one. It is read later, so it must stay, and have the write barrier.
  void add_root_range(const void* begin, size_t size);
  // Tells the pacer of memory that the caller has searched for roots itself.
  void count_stack(size_t size);
  // Leaves the object itself unmarked, unless it can reach itself.
  void add_referents(const void* object);

  // Does about `budget` of work, or all that it can find. Returns whether there was any.
  bool mark(uint64_t budget = UINT64_MAX);
  uint64_t work_done() const { return counts_.work; }

 private:
  class Scanner;

  bool take_work();
  uint64_t scan_own(uint64_t budget);
  MarkWork::Block pop_block(size_t most);
  void push_parts(const std::byte* start, const Type* type);  // Of a value too large for a mask.

  MarkQueue& queue_;
  MarkWork work_;
  MarkCounts counts_;
};

}  // namespace minigo::runtime
