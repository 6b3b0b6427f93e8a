// The heap's addresses: one reserved range, made usable from its low end as the heap grows, and a
// table that gives the span of each page. Telling whether a word points into the heap is then a
// subtraction and a comparison.
#pragma once

#include <atomic>
#include <cstddef>
#include <cstdint>

#include "runtime/types/size_classes.h"

namespace minigo::runtime {

struct Span;

// It covers the pages that the heap had when it was copied, and may be read while spans are added.
struct PageMap {
  Span* span_of(uintptr_t address) const {
    const uintptr_t offset = address - base;
    if (offset >= size) return nullptr;
    return std::atomic_ref(spans[offset / kPageSize]).load(std::memory_order_acquire);
  }

  uintptr_t base = 0;
  size_t size = 0;
  Span** spans = nullptr;
};

class AddressSpace {
 public:
  AddressSpace() = default;
  ~AddressSpace();
  AddressSpace(const AddressSpace&) = delete;
  AddressSpace& operator=(const AddressSpace&) = delete;

  const PageMap& map() const { return map_; }
  size_t page_count() const { return map_.size / kPageSize; }
  std::byte* page(size_t index) const {
    return reinterpret_cast<std::byte*>(map_.base) + index * kPageSize;
  }

  // Makes `span`, which may be null, the owner of these pages.
  void assign(size_t first, size_t count, Span* span) {
    for (size_t i = first; i < first + count; ++i) {
      std::atomic_ref(map_.spans[i]).store(span, std::memory_order_release);
    }
  }

  // Adds at least `pages` zeroed pages at the top. False if the system refuses.
  bool grow(size_t pages);

  // Gives pages back to the system. They read as zeros afterwards.
  static void release(std::byte* start, size_t pages);

 private:
  bool reserve();

  PageMap map_;
  size_t reserved_size_ = 0;  // Of the pages. Their table follows them.
};

}  // namespace minigo::runtime
