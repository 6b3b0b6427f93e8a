// The heap's addresses: one reserved range, made usable from its low end as the heap grows, and a
// table that gives the span of each page. Telling whether a word points into the heap is then a
// subtraction and a comparison.
#pragma once

#include <cstddef>
#include <cstdint>

#include "runtime/types/size_classes.h"

namespace minigo::runtime {

struct Span;

// A snapshot that is good until the heap next grows.
struct PageMap {
  Span* span_of(uintptr_t address) const {
    const uintptr_t offset = address - base;
    return offset < size ? spans[offset / kPageSize] : nullptr;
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

  // Adds at least `pages` zeroed pages at the top. False if the system refuses.
  bool grow(size_t pages);

  // Gives pages back to the system. They read as zeros afterwards.
  void release(size_t first, size_t count);

 private:
  bool reserve();

  PageMap map_;
  size_t reserved_size_ = 0;  // Of the pages. Their table follows them.
};

}  // namespace minigo::runtime
