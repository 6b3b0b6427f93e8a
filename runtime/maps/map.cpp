#include "runtime/maps/map.h"

#include <algorithm>
#include <bit>
#include <cstring>
#include <new>

namespace minigo::runtime {
namespace {

using runtime::hash_key;

constexpr size_t kGroupSize = ControlGroup::kSize;

// A size hint for more than this is almost surely a mistake, and is ignored.
constexpr uint64_t kMaxHintedBytes = uint64_t{16} << 30;

// A lone group may fill up, as a probe has nowhere else to go. Others keep an eighth empty.
int64_t capacity_of(size_t group_count) {
  return static_cast<int64_t>(group_count == 1 ? kGroupSize : group_count * (kGroupSize - 1));
}

size_t groups_for(int64_t count) {
  if (count <= capacity_of(1)) return 1;
  return std::bit_ceil((static_cast<size_t>(count) + kGroupSize - 2) / (kGroupSize - 1));
}

// The operations below are written once, for any of these views of a key.

// Two plain words, such as a point, make too common a key to leave to the descriptor.
struct WordPair {
  bool operator==(const WordPair&) const = default;

  uint64_t first, second;
};

[[gnu::always_inline]] inline uint64_t hash_key(WordPair key, uint64_t seed) {
  return hash_word(key.second, hash_word(key.first, seed));
}

template <typename Key>
struct FastKeyView {
  static FastKeyView of(const Type*, const void* address) {
    FastKeyView view;
    std::memcpy(static_cast<void*>(&view.key), address, sizeof view.key);
    return view;
  }
  Hash hash(uint64_t seed) const { return {hash_key(key, seed)}; }
  bool operator()(const std::byte* slot) const { return KeyMatcher<Key>{key}(slot); }
  void store(std::byte* slot) const { std::memcpy(slot, &key, sizeof key); }
  // An equal string may lie elsewhere, and the old one's memory should be free to go.
  void refresh(std::byte* slot) const {
    if constexpr (std::same_as<Key, String>) store(slot);
  }
  bool equals_itself() const { return true; }

  Key key;
};

struct GeneralKeyView {
  static GeneralKeyView of(const Type* type, const void* address) { return {type, address}; }
  Hash hash(uint64_t seed) const { return hash_value(type, key, seed); }
  bool operator()(const std::byte* slot) const { return values_equal(type, slot, key).equal; }
  void store(std::byte* slot) const {
    if (type->size != 0) std::memmove(slot, key, type->size);
  }
  // Equal keys can differ, as +0 and -0 do, and Go keeps the one assigned last.
  void refresh(std::byte* slot) const {
    if (!type->plain_memory()) store(slot);
  }
  bool equals_itself() const { return type->plain_memory() || values_equal(type, key, key).equal; }

  const Type* type;
  const void* key;
};

template <typename Operation>
[[gnu::always_inline]] inline auto with_key(const Type* type, const void* key,
                                            Operation operation) {
  switch (type->key_class) {
    case KeyClass::Bits8:
      return operation(FastKeyView<uint8_t>::of(type->key, key));
    case KeyClass::Bits16:
      return operation(FastKeyView<uint16_t>::of(type->key, key));
    case KeyClass::Bits32:
      return operation(FastKeyView<uint32_t>::of(type->key, key));
    case KeyClass::Bits64:
      return operation(FastKeyView<uint64_t>::of(type->key, key));
    case KeyClass::String:
      return operation(FastKeyView<String>::of(type->key, key));
    default:
      if (type->key->plain_memory() && type->key->size == sizeof(WordPair)) {
        return operation(FastKeyView<WordPair>::of(type->key, key));
      }
      return operation(GeneralKeyView::of(type->key, key));
  }
}

// Raises the map's flag for the time of a change. Finding it raised, or finding it lowered at the
// end, shows that another goroutine was writing too.
template <typename Change>
[[gnu::always_inline]] inline MapResult write(Map& map, Change change) {
  if (map.writing.load(std::memory_order_relaxed)) return {nullptr, MapStatus::Concurrent};
  map.writing.store(true, std::memory_order_relaxed);
  std::atomic_signal_fence(std::memory_order_seq_cst);
  const MapResult result = change(map.table.load(std::memory_order_acquire));
  std::atomic_signal_fence(std::memory_order_seq_cst);
  if (!map.writing.load(std::memory_order_relaxed)) return {nullptr, MapStatus::Concurrent};
  map.writing.store(false, std::memory_order_relaxed);
  return result;
}

// Takes the first vacant slot on the hash's probe path. Null only if a race has filled the table.
[[gnu::always_inline]] inline std::byte* claim_slot(MapTable& table, uint64_t hash) {
  size_t position = hash & table.group_mask;
  for (size_t step = 1; step <= table.group_mask + 1; ++step) {
    if (const uint64_t vacant = table.group(position).vacant()) {
      const size_t index = position * kGroupSize + ControlGroup::first(vacant);
      table.room -= table.controls()[index] == ControlGroup::kEmpty ? 1 : 0;
      table.controls()[index] = ControlGroup::full_byte(hash);
      return table.slot(index);
    }
    position = (position + step) & table.group_mask;
  }
  return nullptr;
}

template <typename Visitor>
void for_each_slot(const MapTable& table, Visitor visit) {
  for (size_t group = 0; group <= table.group_mask; ++group) {
    for (uint64_t full = table.group(group).full(); full != 0; full &= full - 1) {
      visit(table.slot(group * kGroupSize + ControlGroup::first(full)));
    }
  }
}

// Most slots are a few words, which fixed-size moves copy faster than a call does.
[[gnu::always_inline]] inline void copy_slot(std::byte* to, const std::byte* from, size_t size) {
  if (size < 2 * kWordSize || size > 4 * kWordSize) {
    std::memcpy(to, from, size);
    return;
  }
  std::memcpy(to, from, 2 * kWordSize);
  std::memcpy(to + size - 2 * kWordSize, from + size - 2 * kWordSize, 2 * kWordSize);
}

// Moves the map to a new table: twice the size, or the same if deletions used up the room.
template <typename View>
[[gnu::noinline]] MapTable* grow(AllocationCache& cache, Map& map, const MapTable* old) {
  size_t groups = old == nullptr ? 1 : old->group_mask + 1;
  if (map.count > capacity_of(groups) / 4 * 3) groups *= 2;
  MapTable* table = MapTable::make(cache, map.type, groups);
  if (table == nullptr) return nullptr;
  if (old != nullptr) {
    for_each_slot(*old, [&, key_type = map.type->key, seed = map.seed](const std::byte* from) {
      std::byte* to = claim_slot(*table, View::of(key_type, from).hash(seed).value);
      if (to != nullptr) copy_slot(to, from, old->slot_size);
    });
  }
  map.table.store(table, std::memory_order_release);
  return table;
}

template <typename View>
[[gnu::always_inline]] inline MapResult insert(AllocationCache& cache, Map& map, MapTable* table,
                                               const View& key, uint64_t hash) {
  if (table == nullptr || table->room <= 0) table = grow<View>(cache, map, table);
  if (table == nullptr) return {nullptr, MapStatus::OutOfMemory};
  void* element = nullptr;
  if (table->indirect_element && (element = cache.allocate(map.type->element)) == nullptr) {
    return {nullptr, MapStatus::OutOfMemory};
  }
  // Nothing ever finds a key that holds a NaN, so it goes where it is least in the way.
  std::byte* slot = claim_slot(*table, key.equals_itself() ? hash : cache.next_hash_seed());
  if (slot == nullptr) return {nullptr, MapStatus::Concurrent};
  key.store(slot);
  ++map.count;
  if (element == nullptr) return {slot + table->element_offset};
  std::memcpy(slot + table->element_offset, &element, sizeof element);
  return {element};
}

template <typename View>
[[gnu::always_inline]] inline MapResult assign(AllocationCache& cache, Map& map, const View& key) {
  const Hash hash = key.hash(map.seed);
  if (hash.unhashable != nullptr) return {nullptr, MapStatus::Unhashable};
  return write(
      map, [&](MapTable * table) __attribute__((always_inline))->MapResult {
        std::byte* slot = table == nullptr ? nullptr : table->find(hash.value, key);
        if (slot == nullptr) return insert(cache, map, table, key, hash.value);
        key.refresh(slot);
        void* element = table->element_of(slot);
        return {element, element == nullptr ? MapStatus::Concurrent : MapStatus::Ok};
      });
}

// Frees a slot. If its group has no empty slot, a probe for another key may have gone past this
// one, so it is marked as deleted and not as empty.
void free_slot(MapTable& table, size_t index) {
  const bool ends_probes = table.group_mask == 0 || table.group(index / kGroupSize).empty() != 0;
  table.controls()[index] = ends_probes ? ControlGroup::kEmpty : ControlGroup::kDeleted;
  table.room += ends_probes ? 1 : 0;
  std::memset(table.slot(index), 0, table.slot_size);
}

template <typename View>
MapStatus erase(Map* map, const View& key) {
  const Hash hash = key.hash(map == nullptr ? 0 : map->seed);
  if (hash.unhashable != nullptr) return MapStatus::Unhashable;
  if (map_length(map) == 0) return MapStatus::Ok;
  return write(*map,
               [&](MapTable* table) {
                 size_t index = 0;
                 if (table != nullptr && table->find(hash.value, key, &index) != nullptr) {
                   free_slot(*table, index);
                   --map->count;
                 }
                 return MapResult{};
               })
      .status;
}

// An entry of a table that the map has outgrown may since have been changed or deleted. Returns
// the slot that holds it now, if any.
std::byte* current_slot(const MapIterator& iterator, const MapTable& table, std::byte* old_slot) {
  const Map& map = *iterator.map;
  return with_key(map.type, old_slot, [&](const auto& key) {
    if (key.equals_itself()) return table.find(key.hash(map.seed).value, key);
    // Only `clear` can remove such a key, and nothing can change its element.
    return map.clear_count == iterator.clear_count ? old_slot : nullptr;
  });
}

}  // namespace

// The block is an array of slots to the collector, which at worst mistakes the control bytes for
// pointers. So the header and the control bytes together take up a whole number of slots.
MapTable* MapTable::make(AllocationCache& cache, const Type* type, size_t group_count) {
  const Type* slot = type->slot;
  const size_t slot_count = group_count * kGroupSize;
  size_t header_size = sizeof(MapTable) + slot_count;
  void* block = nullptr;
  if (slot->has_pointers()) {
    const size_t header_slots = (header_size + slot->size - 1) / slot->size;
    header_size = header_slots * slot->size;
    block = cache.allocate_array(slot, header_slots + slot_count);
  } else {
    block = cache.allocate_bytes(header_size + slot_count * slot->size);
  }
  if (block == nullptr) return nullptr;
  return new (block) MapTable{
      .group_mask = group_count - 1,
      .slots = static_cast<std::byte*>(block) + header_size,
      .room = capacity_of(group_count),
      .slot_size = slot->size,
      .element_offset = static_cast<uint32_t>(slot->fields[slot->fields.size() - 1].offset),
      .indirect_element = type->indirect_element()};
}

Map* map_make(AllocationCache& cache, const Type* type, int64_t hint) {
  void* block = cache.allocate_conservative(sizeof(Map));
  if (block == nullptr) return nullptr;
  Map* map = new (block) Map{.type = type, .seed = cache.next_hash_seed()};
  if (hint > capacity_of(1) &&
      static_cast<uint64_t>(hint) <= kMaxHintedBytes / (type->slot->size + 1)) {
    // If there is no memory for this, the map starts small.
    map->table.store(MapTable::make(cache, type, groups_for(hint)), std::memory_order_release);
  }
  return map;
}

MapResult map_find(const Type* type, const Map* map, const void* key) {
  return with_key(type, key, [map](const auto& view) -> MapResult {
    const Hash hash = view.hash(map == nullptr ? 0 : map->seed);
    if (hash.unhashable != nullptr) return {nullptr, MapStatus::Unhashable};
    if (map_length(map) == 0) return {};
    if (map->writing.load(std::memory_order_relaxed)) return {nullptr, MapStatus::Concurrent};
    const MapTable* table = map->table.load(std::memory_order_acquire);
    std::byte* slot = table == nullptr ? nullptr : table->find(hash.value, view);
    return {slot == nullptr ? nullptr : table->element_of(slot)};
  });
}

template <FastKey Key>
MapResult map_assign(AllocationCache& cache, Map* map, Key key) {
  return assign(cache, *map, FastKeyView<Key>{key});
}

template <FastKey Key>
MapStatus map_erase(Map* map, Key key) {
  return erase(map, FastKeyView<Key>{key});
}

#define MINIGO_INSTANTIATE(Key)                               \
  template MapResult map_assign(AllocationCache&, Map*, Key); \
  template MapStatus map_erase(Map*, Key)
MINIGO_INSTANTIATE(uint8_t);
MINIGO_INSTANTIATE(uint16_t);
MINIGO_INSTANTIATE(uint32_t);
MINIGO_INSTANTIATE(uint64_t);
MINIGO_INSTANTIATE(String);
#undef MINIGO_INSTANTIATE

MapResult map_assign(AllocationCache& cache, Map* map, const void* key) {
  return with_key(map->type, key, [&](const auto& view) { return assign(cache, *map, view); });
}

MapStatus map_erase(const Type* type, Map* map, const void* key) {
  return with_key(type, key, [map](const auto& view) { return erase(map, view); });
}

MapStatus map_clear(Map* map) {
  if (map_length(map) == 0) return MapStatus::Ok;
  return write(*map,
               [map](MapTable* table) {
                 if (table == nullptr) return MapResult{};
                 // A table that was once much fuller should not cost its whole size at every clear.
                 if (static_cast<size_t>(map->count) < table->group_mask) {
                   for_each_slot(*table, [table](std::byte* slot) {
                     std::memset(slot, 0, table->slot_size);
                   });
                 } else {
                   std::memset(table->slots, 0, table->slot_count() * table->slot_size);
                 }
                 std::memset(table->controls(), ControlGroup::kEmpty, table->slot_count());
                 table->room = capacity_of(table->group_mask + 1);
                 map->count = 0;
                 ++map->clear_count;
                 return MapResult{};
               })
      .status;
}

MapIterator map_iterate(const Map* map, uint64_t random) {
  const MapTable* table =
      map_length(map) == 0 ? nullptr : map->table.load(std::memory_order_acquire);
  if (table == nullptr) return {};
  return {.map = map,
          .table = table,
          .position = random & (table->slot_count() - 1),
          .remaining = table->slot_count(),
          .clear_count = map->clear_count};
}

MapStatus map_next(MapIterator& iterator) {
  iterator.key = iterator.element = nullptr;
  if (iterator.remaining == 0) return MapStatus::Ok;
  if (iterator.map->writing.load(std::memory_order_relaxed)) return MapStatus::Concurrent;
  const MapTable& walked = *iterator.table;
  const MapTable& current = *iterator.map->table.load(std::memory_order_acquire);
  while (iterator.remaining != 0) {
    // Goes to the next full slot of this group, or else past the group's end.
    const size_t offset = iterator.position % kGroupSize;
    const uint64_t full = walked.group(iterator.position / kGroupSize).full() >> (8 * offset);
    const size_t step = full == 0 ? kGroupSize - offset : ControlGroup::first(full) + 1;
    if (step > iterator.remaining) break;
    std::byte* slot = walked.slot(iterator.position + step - 1);
    iterator.remaining -= step;
    iterator.position = (iterator.position + step) & (walked.slot_count() - 1);
    if (full == 0) continue;
    if (&walked != &current && (slot = current_slot(iterator, current, slot)) == nullptr) continue;
    iterator.element = current.element_of(slot);
    if (iterator.element == nullptr) return MapStatus::Concurrent;
    iterator.key = slot;
    return MapStatus::Ok;
  }
  iterator.remaining = 0;
  return MapStatus::Ok;
}

}  // namespace minigo::runtime
