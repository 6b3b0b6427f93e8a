// Go's map: an open-addressing hash table on the Go heap (map_table.h), or once it is large, many
// of them (map_directory.h).
//
// Each operation has a general form, which takes the key by address, and a faster one that takes
// it by value. The map type's `key_class` says which applies: Bits8 to Bits64 take uint8_t to
// uint64_t, and String takes String. Both forms may be used on one map.
//
// Racing goroutines are detected as in Go, by a flag and with luck. An undetected race may lose
// entries but stays within the table's memory.
#pragma once

#include <atomic>
#include <cstdint>

#include "runtime/heap/heap.h"
#include "runtime/maps/map_directory.h"

namespace minigo::runtime {

struct Map {
  // The table that would hold a key with this hash. Null until there is something to hold.
  [[gnu::always_inline]] MapTable* table_for(uint64_t hash) const {
    if (MapTable* only = table.load(std::memory_order_acquire)) [[likely]]
      return only;
    const MapDirectory* tables = directory.load(std::memory_order_acquire);
    return tables == nullptr ? nullptr : tables->table_for(MapDirectory::prefix_of(hash));
  }

  int64_t count = 0;                       // len(m) is the first word.
  std::atomic<MapTable*> table = nullptr;  // Null once there is a directory.
  std::atomic<MapDirectory*> directory = nullptr;
  const Type* type = nullptr;
  uint64_t seed = 0;
  uint32_t clear_count = 0;
  std::atomic<bool> writing = false;
};

enum class MapStatus : uint8_t {
  Ok,
  Unhashable,  // hash_value names the dynamic type to panic with.
  Concurrent,  // Another goroutine is writing: a fatal error.
  OutOfMemory,
};

struct MapResult {
  void* element = nullptr;  // Valid until the map's next change. Null if there is none.
  MapStatus status = MapStatus::Ok;
};

// Null if memory has run out. An absurd or negative `hint` is ignored.
Map* map_make(AllocationCache& cache, const Type* type, int64_t hint = 0);

inline int64_t map_length(const Map* map) { return map == nullptr ? 0 : map->count; }

// `map` may be nil. An unhashable key is reported even then, which is why `type` is passed.
MapResult map_find(const Type* type, const Map* map, const void* key);
MapStatus map_erase(WriteBarrier& barrier, const Type* type, Map* map, const void* key);
MapStatus map_clear(WriteBarrier& barrier, Map* map);

// Finds the key's element, or adds a zero one, for the caller to write. `map` is not nil.
MapResult map_assign(AllocationCache& cache, WriteBarrier& barrier, Map* map, const void* key);

template <FastKey Key>
[[gnu::always_inline]] inline MapResult map_find(const Map* map, Key key) {
  if (map == nullptr || map->count == 0) return {};
  if (map->writing.load(std::memory_order_relaxed)) return {nullptr, MapStatus::Concurrent};
  const uint64_t hash = hash_key(key, map->seed);
  const MapTable* table = map->table_for(hash);
  if (table == nullptr) return {};
  std::byte* slot = table->find(hash, KeyMatcher<Key>{key});
  return {slot == nullptr ? nullptr : table->element_of(slot)};
}

template <FastKey Key>
MapResult map_assign(AllocationCache& cache, WriteBarrier& barrier, Map* map, Key key);

template <FastKey Key>
MapStatus map_erase(WriteBarrier& barrier, Map* map, Key key);

// It goes once round the prefixes, a table at a time. Tables only ever split, so no boundary that
// it has passed can move. It is plain data that may be copied and moved.
struct MapIterator {
  const void* key = nullptr;  // Of the current entry. Copy both before the map changes.
  const void* element = nullptr;
  const Map* map = nullptr;
  const MapTable* table = nullptr;  // The one that it is walking, which the map may have outgrown.
  uint32_t position = 0;
  uint32_t slots_left = 0;
  uint32_t clear_count = 0;  // The map's, when it came to that table.
  uint32_t next_prefix = 0;
  uint64_t prefixes_left = 0;
};
inline constexpr size_t kMapIteratorSlots = sizeof(MapIterator) / kWordSize;

// Starts before the first entry of a map that may be nil. `random` decides which that is.
MapIterator map_iterate(const Map* map, uint64_t random);

// Moves to the next entry. `iterator.key` is null at the end.
MapStatus map_next(WriteBarrier& barrier, MapIterator& iterator);

}  // namespace minigo::runtime
