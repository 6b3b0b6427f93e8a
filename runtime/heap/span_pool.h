// Hands out spans, and takes back those that a collection found empty.
//
// Pages are freed only by sweeping, which goes through the heap once after each collection, from
// its low end and a stretch at a time, and lists the free ranges afresh. Whoever finds no room
// sweeps the next stretch. Ranges are otherwise only shortened, so first fit needs no tree and no
// coalescing: for each size it remembers the first range that might still be long enough.
#pragma once

#include <array>
#include <cstddef>
#include <cstdint>
#include <memory>
#include <mutex>
#include <span>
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
    size_t span_bytes = 0;  // See Span::own_size.
  };

  // Spans and charges may take up `memory_limit` bytes in all. Zero is no limit. Since some of that
  // may be garbage, as much again is lent until a collection has shown whether it was.
  explicit SpanPool(size_t memory_limit) : memory_limit_(memory_limit) {}
  ~SpanPool();

  // A span that may have free slots, for the caller alone until it is put back or swept. Null if
  // memory has run out.
  Span* take(size_t shape);
  void put_back(Span* span);
  // A span whose one object is zeroed. Null if memory has run out.
  Span* take_large(size_t size, const Type* type, bool has_pointers);

  bool charge(int64_t bytes);  // As AllocationCache::charge. A refund is negative.
  bool is_overdrawn() const;
  bool limit_reached() const;
  Usage usage() const;
  std::span<std::byte> object_at(const void* pointer) const;
  bool covers(const void* pointer) const;
  // The objects not yet found dead. Only while no cache holds a span.
  CountsBySize count_objects();

  // Rather than have more than this resident, it gives free pages back before it touches others.
  void set_ceiling(size_t bytes);
  // Gives the system a few free pages, if more than `retained_bytes` are resident in all.
  bool release_some(size_t retained_bytes);

  // The steps of a collection. The first two need the world stopped, and no cache to hold a span.
  const PageMap& page_map() const { return space_->map(); }
  // Sets every span aside until it has been swept. Those made from now on get a new number.
  void end_marking();
  void begin_sweeping();
  bool sweep_some();  // False if all had been swept.
  uint32_t sweep_number() const;

 private:
  struct Range {
    size_t first = 0;
    size_t count = 0;
  };
  static constexpr size_t kRememberedSizes = 32;

  size_t committed_bytes() const { return used_pages_ * kPageSize + charged_bytes_; }
  bool may_commit(size_t bytes);
  bool place(Span& span);
  Range* first_fit(size_t pages);
  Range* find_range(size_t pages);
  void add_pages(size_t first);
  void add_free_range(size_t first, size_t count);
  bool sweep_stretch();
  void sweep_span(Span& span, size_t first);
  void sweep_all();
  bool release_pages(size_t wanted_pages, size_t most);
  template <typename Visitor>
  void for_each_span(Visitor visit);

  const size_t memory_limit_;
  mutable std::mutex mutex_;  // Guards every field below.
  std::unique_ptr<AddressSpace> space_ = std::make_unique<AddressSpace>();
  std::vector<uint8_t> touched_;  // For each page: whether it is resident, and so not known zero.
  std::vector<Range> free_ranges_;
  std::array<size_t, kRememberedSizes + 1> first_fit_{};
  std::array<Span*, kShapeCount> with_room_{};
  uint32_t sweep_number_ = 0;
  size_t next_to_sweep_ = 0, end_of_sweep_ = 0;  // Pages.
  size_t next_to_release_ = 0;                   // No free page from here up is resident.
  size_t used_pages_ = 0;
  size_t touched_pages_ = 0;
  size_t ceiling_bytes_ = SIZE_MAX;
  size_t charged_bytes_ = 0;
  size_t span_bytes_ = 0;
  bool limit_reached_ = false;
};

}  // namespace minigo::runtime
