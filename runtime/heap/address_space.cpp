#include "runtime/heap/address_space.h"

#include <sys/mman.h>
#include <sys/resource.h>

#include <algorithm>

#include "runtime/types/round_up.h"

namespace minigo::runtime {
namespace {

// Few integers look like an address this high, which matters to conservative scanning.
constexpr uintptr_t kPreferredBase = 0xc0'0000'0000;
constexpr size_t kMaxReservation = size_t{256} << 30;
constexpr size_t kHugePageSize = size_t{2} << 20;
constexpr size_t kLargestSystemPage = size_t{64} << 10;

constexpr size_t table_size(size_t heap_size) {
  return round_up(heap_size / kPageSize * sizeof(Span*), kLargestSystemPage);
}

bool has_room_for(size_t size) {
  void* start = mmap(nullptr, size, PROT_NONE, MAP_PRIVATE | MAP_ANONYMOUS, -1, 0);
  return start != MAP_FAILED && munmap(start, size) == 0;
}

// Under `ulimit -v`, threads and goroutine stacks need their share of the addresses that are left.
size_t wanted_reservation() {
  constexpr size_t kAmpleShare = size_t{256} << 20;
  rlimit limit{};
  if (getrlimit(RLIMIT_AS, &limit) != 0 || limit.rlim_cur == RLIM_INFINITY) return kMaxReservation;
  size_t size = std::min<size_t>(kMaxReservation, limit.rlim_cur / 2);
  while (size >= 2 * kHugePageSize && !has_room_for(size + std::min(3 * size, kAmpleShare)))
    size /= 2;
  return size;
}

bool make_usable(void* start, size_t size) {
  return mprotect(start, size, PROT_READ | PROT_WRITE) == 0;
}

}  // namespace

AddressSpace::~AddressSpace() {
  if (reserved_size_ != 0) munmap(page(0), reserved_size_ + table_size(reserved_size_));
}

bool AddressSpace::reserve() {
  for (size_t wanted = wanted_reservation(); wanted >= kHugePageSize; wanted /= 2) {
    const size_t size = round_up(wanted, kHugePageSize);
    void* start = mmap(reinterpret_cast<void*>(kPreferredBase), size + table_size(size), PROT_NONE,
                       MAP_PRIVATE | MAP_ANONYMOUS, -1, 0);
    if (start == MAP_FAILED) continue;
    reserved_size_ = size;
    map_.base = reinterpret_cast<uintptr_t>(start);
    map_.spans = reinterpret_cast<Span**>(map_.base + size);
    return true;
  }
  return false;
}

bool AddressSpace::grow(size_t pages) {
  if (reserved_size_ == 0 && !reserve()) return false;
  const size_t added = round_up(pages * kPageSize, kHugePageSize);
  if (added > reserved_size_ - map_.size) return false;
  std::byte* top = page(page_count());
  if (!make_usable(top, added) || !make_usable(map_.spans, table_size(map_.size + added))) {
    return false;
  }
  // Huge pages spare a growing heap most of its faults, but would slow a tiny program's start.
  if (map_.size + added > kHugePageSize) madvise(top, added, MADV_HUGEPAGE);
  map_.size += added;
  return true;
}

void AddressSpace::release(std::byte* start, size_t pages) {
  // The system's pages may be larger than ours, and then it refuses an unaligned range.
  if (madvise(start, pages * kPageSize, MADV_DONTNEED) != 0) {
    std::fill_n(start, pages * kPageSize, std::byte{0});
  }
}

}  // namespace minigo::runtime
