#include "tools/snapshot/arena.h"

#include <algorithm>
#include <cstring>
#include <new>
#include <utility>

namespace minigo::snapshot {

void* Arena::allocate(size_t bytes, size_t alignment, uint64_t tag) {
  if (bytes > memory_.size()) throw std::bad_alloc();
  const auto size = static_cast<uint32_t>((std::max<size_t>(bytes, 1) - 1) / kGranuleBytes + 1);
  const auto step = static_cast<uint32_t>(std::max<size_t>(alignment / kGranuleBytes, 1));
  const uint32_t first = take(size + step - 1);
  const uint32_t start = (first + step - 1) / step * step;
  give_back(first, start - first);
  give_back(start + size, first + step - 1 - start);
  records_[start] = {size, tag};
  return &memory_[start * kGranuleBytes];
}

void Arena::release(void* memory) {
  const auto start =
      static_cast<uint32_t>((static_cast<std::byte*>(memory) - memory_.data()) / kGranuleBytes);
  const uint32_t size = std::exchange(records_[start].size, 0);
  std::memset(memory, 0, size * kGranuleBytes);
  give_back(start, size);
}

std::vector<Arena::Allocation> Arena::allocations() const {
  std::vector<Allocation> found;
  for (size_t start = 0; start < records_.size(); ++start) {
    const auto [size, tag] = records_[start];
    if (size != 0)
      found.push_back({tag, memory_.subspan(start * kGranuleBytes, size * kGranuleBytes)});
  }
  return found;
}

uint32_t Arena::take(uint32_t size) {
  if (size < small_holes_.size() && !small_holes_[size].empty()) {
    const uint32_t start = small_holes_[size].back();
    small_holes_[size].pop_back();
    return start;
  }
  if (const auto hole = large_holes_.lower_bound(size); hole != large_holes_.end()) {
    const auto [hole_size, start] = *hole;
    large_holes_.erase(hole);
    give_back(start + size, hole_size - size);
    return start;
  }
  const size_t start = records_.size();
  if ((start + size) * kGranuleBytes > memory_.size()) throw std::bad_alloc();
  records_.resize(start + size);
  return static_cast<uint32_t>(start);
}

void Arena::give_back(uint32_t start, uint32_t size) {
  if (size >= small_holes_.size()) {
    large_holes_.emplace(size, start);
  } else if (size != 0) {
    small_holes_[size].push_back(start);
  }
}

}  // namespace minigo::snapshot
