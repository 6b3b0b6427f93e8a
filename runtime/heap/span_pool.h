// Hands out spans, and takes back those that a collection found empty.
//
// Pages are freed only by `sweep`, which lists the free ranges afresh in address order. Between
// sweeps those ranges only shrink, so first fit needs no tree and no coalescing: for each size it
// remembers the first range that might still be long enough.
#pragma once

#include <array>
#include <cstddef>
#include <cstdint>
#include <mutex>
#include <vector>

#include "runtime/heap/address_space.h"
#include "runtime/heap/span.h"
#include "runtime/types/size_classes.h"

namespace minigo::runtime {

class SpanPool {
 public:
  struct Usage {
    size_t mapped_bytes = 0;
    size_t in_use_bytes = 0;
    size_t released_bytes = 0;
    size_t charged_bytes = 0;
  };

  // Spans may take up `memory_limit` bytes in all. Zero is no limit.
  explicit SpanPool(size_t memory_limit) : memory_limit_(memory_limit) {}
  ~SpanPool();

  // A span that may have free slots, for the caller alone until it is put back or swept. Null if
  // memory has run out.
  Span* take(size_t shape);
  void put_back(Span* span);
  // A span whose one object is zeroed. Null if memory has run out.
  Span* take_large(size_t size, const Type* type, bool has_pointers);

  bool charge(int64_t bytes);  // As Heap::charge.
  bool limit_reached() const;
  Usage usage() const;
  void* object_start(const void* pointer) const;
  // The objects not yet found dead. Only while no cache holds a span.
  CountsBySize count_objects();

  // Gives the system every free page beyond the first `retained_bytes` of them.
  void release_free_pages(size_t retained_bytes);

  // These three are for a collection, while no cache holds a span.
  const PageMap& page_map() const { return space_.map(); }
  void clear_marks();
  void sweep();

 private:
  struct Range {
    size_t first = 0;
    size_t count = 0;
  };
  static constexpr size_t kRememberedSizes = 32;

  bool fits_limit(size_t bytes);
  bool place(Span& span);
  Range* find_range(size_t pages);
  void add_free_range(size_t first, size_t count);
  template <typename Visitor>
  void for_each_span(Visitor visit);

  const size_t memory_limit_;
  mutable std::mutex mutex_;  // Guards every field below.
  AddressSpace space_;
  std::vector<uint8_t> touched_;  // For each page: whether it is resident, and so not known zero.
  std::vector<Range> free_ranges_;
  std::array<size_t, kRememberedSizes + 1> first_fit_{};
  std::array<Span*, kShapeCount> with_room_{};
  size_t used_pages_ = 0;
  size_t touched_pages_ = 0;
  size_t charged_bytes_ = 0;
  bool limit_reached_ = false;
};

}  // namespace minigo::runtime
