// An allocator for memory that will be saved. It has a fixed address, fills holes before it grows,
// zeroes what is freed, and keeps its own records elsewhere.
#pragma once

#include <array>
#include <cstddef>
#include <cstdint>
#include <map>
#include <span>
#include <vector>

namespace minigo::snapshot {

class Arena {
 public:
  static constexpr size_t kGranuleBytes = 16;

  struct Allocation {
    uint64_t tag;
    std::span<std::byte> memory;
  };

  // `memory` is zeroed, and starts at a page boundary.
  explicit Arena(std::span<std::byte> memory) : memory_(memory) {}

  // Throws std::bad_alloc when it is full.
  void* allocate(size_t bytes, size_t alignment, uint64_t tag);
  void release(void* memory);

  // Those that have not been released, by address.
  std::vector<Allocation> allocations() const;

 private:
  // Starts and sizes count granules.
  struct Record {
    uint32_t size = 0;
    uint64_t tag = 0;
  };

  uint32_t take(uint32_t size);
  void give_back(uint32_t start, uint32_t size);

  std::span<std::byte> memory_;
  std::vector<Record> records_;  // For each granule so far, the allocation that starts there.
  std::array<std::vector<uint32_t>, 64> small_holes_;  // Their starts, by size.
  std::multimap<uint32_t, uint32_t> large_holes_;      // The same.
};

}  // namespace minigo::snapshot
