#include "runtime/maps/map_directory.h"

#include <new>
#include <span>

#include "runtime/heap/heap.h"

namespace minigo::runtime {

MapDirectory* MapDirectory::make(AllocationCache& cache, int depth) {
  void* block = cache.allocate_conservative(sizeof(MapDirectory) + (kWordSize << depth));
  return block == nullptr ? nullptr : new (block) MapDirectory{depth};
}

MapDirectory* MapDirectory::doubled(AllocationCache& cache) const {
  MapDirectory* larger = make(cache, static_cast<int>(depth) + 1);
  if (larger == nullptr) return nullptr;
  for (size_t i = 0; i < larger->size(); ++i) larger->entries()[i] = entries()[i / 2];
  return larger;
}

void MapDirectory::assign(WriteBarrier& barrier, uint32_t prefix, MapTable& table) {
  const size_t count = size() >> table.depth;
  const size_t index = uint64_t{prefix} >> (kPrefixBits - depth);
  for (MapTable*& entry : std::span(entries() + index - index % count, count)) {
    barrier.before_write(&entry);
    entry = &table;
  }
}

}  // namespace minigo::runtime
