#include "vm/stack/local_stack.h"

#include <sys/mman.h>
#include <unistd.h>

#include <algorithm>
#include <cstdlib>
#include <utility>

#include "runtime/types/round_up.h"

namespace minigo::vm {

LocalStack* LocalStack::none() {
  static LocalStack empty{empty.bottom(), empty.bottom(), nullptr};
  return &empty;
}

LocalStack* LocalStack::make(size_t capacity, LocalStack* previous) {
  // It is zeroed because a search compares local stacks, and must find the same in every run.
  auto* chunk = static_cast<LocalStack*>(std::calloc(1, sizeof(LocalStack) + capacity));
  if (chunk != nullptr)
    *chunk = {chunk->bottom() + previous->depth(), chunk->bottom() + capacity, previous};
  return chunk;
}

size_t LocalStack::destroy(LocalStack* newest) {
  size_t bytes = 0;
  while (newest != none()) {
    bytes += newest->capacity();
    std::free(std::exchange(newest, newest->previous));
  }
  return bytes;
}

// The chunk that holds the innermost area reaches the present depth, so it can be the newest.
size_t LocalStack::shrink(LocalStack*& newest, std::span<const std::byte* const> areas) {
  const size_t depth = newest->depth();
  const auto page_size = static_cast<uintptr_t>(getpagesize());
  size_t freed = 0;
  for (LocalStack** link = &newest; *link != none();) {
    LocalStack& chunk = **link;
    const auto is_in_chunk = [&](auto* area) {
      return area >= chunk.bottom() && area < chunk.limit;
    };
    if (std::ranges::none_of(areas, is_in_chunk)) {
      freed += chunk.capacity();
      std::free(std::exchange(*link, chunk.previous));
      continue;
    }
    // Objects cannot move, so malloc keeps the block, and only the system gets its pages back.
    chunk.top = chunk.bottom() + std::min(depth, chunk.capacity());
    const uintptr_t first = runtime::round_up(reinterpret_cast<uintptr_t>(chunk.top), page_size);
    const uintptr_t last = reinterpret_cast<uintptr_t>(chunk.limit) / page_size * page_size;
    if (first < last) {
      madvise(reinterpret_cast<void*>(first), last - first, MADV_DONTNEED);
      freed += reinterpret_cast<uintptr_t>(chunk.limit) - first;
      chunk.limit = reinterpret_cast<std::byte*>(first);
    }
    link = &chunk.previous;
  }
  return freed;
}

}  // namespace minigo::vm
