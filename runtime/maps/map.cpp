#include "runtime/maps/map.h"

#include <algorithm>
#include <bit>
#include <cstring>
#include <new>
#include <span>

namespace minigo::runtime {
namespace {

using runtime::hash_key;

constexpr size_t kGroupSize = ControlGroup::kSize;

// A size hint for more than this is almost surely a mistake, and is ignored.
constexpr uint64_t kMaxHintedBytes = uint64_t{16} << 30;

// A table of this many groups splits rather than doubles, which takes well under a millisecond.
constexpr size_t kMostGroups = 2048;

size_t groups_for(int64_t count) {
  if (count <= MapTable::capacity_of(1)) return 1;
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
  void refresh([[maybe_unused]] WriteBarrier& barrier, std::byte* slot) const {
    if constexpr (std::same_as<Key, String>) {
      barrier.before_write(slot);
      store(slot);
    }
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
  void refresh(WriteBarrier& barrier, std::byte* slot) const {
    if (type->plain_memory()) return;
    barrier.before_write(slot, type->size);
    store(slot);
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
  const MapResult result = change();
  std::atomic_signal_fence(std::memory_order_seq_cst);
  if (!map.writing.load(std::memory_order_relaxed)) return {nullptr, MapStatus::Concurrent};
  map.writing.store(false, std::memory_order_relaxed);
  return result;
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

// Makes sure that the map can hold tables of `depth`. False if memory has run out.
bool deepen_directory(AllocationCache& cache, WriteBarrier& barrier, Map& map, int depth) {
  const MapDirectory* old = map.directory.load(std::memory_order_acquire);
  if (depth <= (old == nullptr ? 0 : old->depth)) return true;
  MapDirectory* directory = old == nullptr ? MapDirectory::make(cache, 1) : old->doubled(cache);
  if (directory == nullptr) return false;
  if (old == nullptr) std::fill_n(directory->entries(), directory->size(), map.table.load());
  barrier.before_write(&map.directory);
  map.directory.store(directory, std::memory_order_release);
  barrier.before_write(&map.table);
  map.table.store(nullptr, std::memory_order_release);
  return true;
}

void install(WriteBarrier& barrier, Map& map, uint32_t prefix, MapTable& table) {
  if (MapDirectory* directory = map.directory.load(std::memory_order_acquire)) {
    if (table.depth <= directory->depth) directory->assign(barrier, prefix, table);
    return;
  }
  barrier.before_write(&map.table);
  map.table.store(&table, std::memory_order_release);
}

// Replaces the table for `hash`: by one twice the size, by two of the same size, or by one if it
// was deletions that used up the room. Returns the new table for that hash.
template <typename View>
[[gnu::noinline]] MapTable* grow(AllocationCache& cache, WriteBarrier& barrier, Map& map,
                                 MapTable* old, uint64_t hash) {
  size_t groups = old == nullptr ? 1 : old->group_mask + 1;
  int depth = old == nullptr ? 0 : old->depth;
  uint32_t new_bit = 0;  // Of a prefix: it tells the two halves of a split apart.
  if (old != nullptr && old->count() > MapTable::capacity_of(groups) / 4 * 3) {
    // Keys whose hashes are all alike would otherwise make a directory far larger than the map.
    const bool splits = groups >= kMostGroups && (int64_t{kMostGroups} << depth) <= map.count;
    if (splits) new_bit = static_cast<uint32_t>(MapDirectory::prefix_count(++depth));
    if (!splits) groups *= 2;
  }
  MapTable* low = MapTable::make(cache, map.type, groups, depth);
  MapTable* high = new_bit == 0 ? low : MapTable::make(cache, map.type, groups, depth);
  if (low == nullptr || high == nullptr || !deepen_directory(cache, barrier, map, depth))
    return nullptr;
  const auto half_for = [=](uint64_t each) {
    return (MapDirectory::prefix_of(each) & new_bit) != 0 ? high : low;
  };
  if (old != nullptr) {
    old->for_each_slot([&, key_type = map.type->key, seed = map.seed](const std::byte* from) {
      const uint64_t each = View::of(key_type, from).hash(seed).value;
      if (std::byte* to = half_for(each)->claim_slot(each)) copy_slot(to, from, old->slot_size);
    });
    old->is_replaced = true;
  }
  install(barrier, map, MapDirectory::prefix_of(hash) & ~new_bit, *low);
  if (high != low) install(barrier, map, MapDirectory::prefix_of(hash) | new_bit, *high);
  return half_for(hash);
}

template <typename View>
[[gnu::always_inline]] inline MapResult insert(AllocationCache& cache, WriteBarrier& barrier,
                                               Map& map, MapTable* table, const View& key,
                                               uint64_t hash) {
  if (table == nullptr || table->room <= 0) table = grow<View>(cache, barrier, map, table, hash);
  if (table == nullptr) return {nullptr, MapStatus::OutOfMemory};
  void* element = nullptr;
  if (table->indirect_element && (element = cache.allocate(map.type->element)) == nullptr) {
    return {nullptr, MapStatus::OutOfMemory};
  }
  // Nothing ever finds a key that holds a NaN, so it goes where it is least in the way.
  std::byte* slot = table->claim_slot(key.equals_itself() ? hash : cache.next_hash_seed());
  if (slot == nullptr) return {nullptr, MapStatus::Concurrent};
  key.store(slot);
  ++map.count;
  if (element == nullptr) return {slot + table->element_offset};
  std::memcpy(slot + table->element_offset, &element, sizeof element);
  return {element};
}

template <typename View>
[[gnu::always_inline]] inline MapResult assign(AllocationCache& cache, WriteBarrier& barrier,
                                               Map& map, const View& key) {
  const Hash hash = key.hash(map.seed);
  if (hash.unhashable != nullptr) return {nullptr, MapStatus::Unhashable};
  return write(
      map, [&]() __attribute__((always_inline))->MapResult {
        MapTable* table = map.table_for(hash.value);
        std::byte* slot = table == nullptr ? nullptr : table->find(hash.value, key);
        if (slot == nullptr) return insert(cache, barrier, map, table, key, hash.value);
        key.refresh(barrier, slot);
        void* element = table->element_of(slot);
        return {element, element == nullptr ? MapStatus::Concurrent : MapStatus::Ok};
      });
}

template <typename View>
MapStatus erase(WriteBarrier& barrier, Map* map, const View& key) {
  const Hash hash = key.hash(map == nullptr ? 0 : map->seed);
  if (hash.unhashable != nullptr) return MapStatus::Unhashable;
  if (map_length(map) == 0) return MapStatus::Ok;
  return write(*map,
               [&] {
                 MapTable* table = map->table_for(hash.value);
                 size_t index = 0;
                 if (table != nullptr && table->find(hash.value, key, &index) != nullptr) {
                   table->free_slot(barrier, index);
                   --map->count;
                 }
                 return MapResult{};
               })
      .status;
}

// An entry of a table that the map has outgrown may since have been changed or deleted. Returns
// the slot that holds it now, if any.
std::byte* current_slot(const MapIterator& iterator, std::byte* old_slot) {
  const Map& map = *iterator.map;
  return with_key(map.type, old_slot, [&](const auto& key) {
    // Only `clear` can remove a key that holds a NaN, and nothing can change its element.
    if (!key.equals_itself()) return map.clear_count == iterator.clear_count ? old_slot : nullptr;
    const uint64_t hash = key.hash(map.seed).value;
    return map.table_for(hash)->find(hash, key);
  });
}

// If there is no memory for this, the map starts small.
void reserve(AllocationCache& cache, Map& map, int64_t count) {
  if (groups_for(count) <= kMostGroups) {
    return map.table.store(MapTable::make(cache, map.type, groups_for(count), 0),
                           std::memory_order_release);
  }
  // Chance gives some tables more than their share.
  const int depth = std::countr_zero(groups_for(count + count / 16) / kMostGroups);
  MapDirectory* directory = MapDirectory::make(cache, depth);
  if (directory == nullptr) return;
  for (MapTable*& table : std::span(directory->entries(), directory->size())) {
    table = MapTable::make(cache, map.type, kMostGroups, depth);
    if (table == nullptr) return;
  }
  map.directory.store(directory, std::memory_order_release);
}

// Moves on to the table that follows the last in the order of prefixes.
void enter_next_table(MapIterator& iterator) {
  const MapTable& table =
      *iterator.map->table_for(uint64_t{iterator.next_prefix} << MapDirectory::kPrefixShift);
  const uint64_t prefixes = MapDirectory::prefix_count(table.depth);
  iterator.table = &table;
  iterator.position &= table.slot_count() - 1;
  iterator.slots_left = static_cast<uint32_t>(table.slot_count());
  iterator.clear_count = iterator.map->clear_count;
  iterator.next_prefix = static_cast<uint32_t>((iterator.next_prefix | (prefixes - 1)) + 1);
  iterator.prefixes_left -= std::min(prefixes, iterator.prefixes_left);
}

// The next full slot of the iterator's table, if it has one.
std::byte* next_slot(MapIterator& iterator) {
  const MapTable& table = *iterator.table;
  while (iterator.slots_left != 0) {
    // Goes to the next full slot of this group, or else past the group's end.
    const size_t offset = iterator.position % kGroupSize;
    const uint64_t full = table.group(iterator.position / kGroupSize).full() >> (8 * offset);
    const size_t step = full == 0 ? kGroupSize - offset : ControlGroup::first(full) + 1;
    if (step > iterator.slots_left) break;
    std::byte* slot = table.slot(iterator.position + step - 1);
    iterator.slots_left -= step;
    iterator.position = (iterator.position + step) & (table.slot_count() - 1);
    if (full != 0 && (!table.is_replaced || (slot = current_slot(iterator, slot)) != nullptr))
      return slot;
  }
  iterator.slots_left = 0;
  return nullptr;
}

}  // namespace

Map* map_make(AllocationCache& cache, const Type* type, int64_t hint) {
  void* block = cache.allocate_conservative(sizeof(Map));
  if (block == nullptr) return nullptr;
  Map* map = new (block) Map{.type = type, .seed = cache.next_hash_seed()};
  if (hint > MapTable::capacity_of(1) &&
      static_cast<uint64_t>(hint) <= kMaxHintedBytes / (type->slot->size + 1)) {
    reserve(cache, *map, hint);
  }
  return map;
}

MapResult map_find(const Type* type, const Map* map, const void* key) {
  return with_key(type, key, [map](const auto& view) -> MapResult {
    const Hash hash = view.hash(map == nullptr ? 0 : map->seed);
    if (hash.unhashable != nullptr) return {nullptr, MapStatus::Unhashable};
    if (map_length(map) == 0) return {};
    if (map->writing.load(std::memory_order_relaxed)) return {nullptr, MapStatus::Concurrent};
    const MapTable* table = map->table_for(hash.value);
    std::byte* slot = table == nullptr ? nullptr : table->find(hash.value, view);
    return {slot == nullptr ? nullptr : table->element_of(slot)};
  });
}

template <FastKey Key>
MapResult map_assign(AllocationCache& cache, WriteBarrier& barrier, Map* map, Key key) {
  return assign(cache, barrier, *map, FastKeyView<Key>{key});
}

template <FastKey Key>
MapStatus map_erase(WriteBarrier& barrier, Map* map, Key key) {
  return erase(barrier, map, FastKeyView<Key>{key});
}

#define MINIGO_INSTANTIATE(Key)                                              \
  template MapResult map_assign(AllocationCache&, WriteBarrier&, Map*, Key); \
  template MapStatus map_erase(WriteBarrier&, Map*, Key)
MINIGO_INSTANTIATE(uint8_t);
MINIGO_INSTANTIATE(uint16_t);
MINIGO_INSTANTIATE(uint32_t);
MINIGO_INSTANTIATE(uint64_t);
MINIGO_INSTANTIATE(String);
#undef MINIGO_INSTANTIATE

MapResult map_assign(AllocationCache& cache, WriteBarrier& barrier, Map* map, const void* key) {
  return with_key(map->type, key,
                  [&](const auto& view) { return assign(cache, barrier, *map, view); });
}

MapStatus map_erase(WriteBarrier& barrier, const Type* type, Map* map, const void* key) {
  return with_key(type, key, [&](const auto& view) { return erase(barrier, map, view); });
}

MapStatus map_clear(WriteBarrier& barrier, Map* map) {
  if (map_length(map) == 0) return MapStatus::Ok;
  const auto clear = [&] {
    for (uint64_t prefix = 0; prefix < MapDirectory::prefix_count(0);) {
      MapTable* table = map->table_for(prefix << MapDirectory::kPrefixShift);
      if (table == nullptr) break;
      table->clear(barrier, static_cast<size_t>(map->count) < table->group_mask << table->depth);
      prefix += MapDirectory::prefix_count(table->depth);
    }
    map->count = 0;
    ++map->clear_count;
    return MapResult{};
  };
  return write(*map, clear).status;
}

MapIterator map_iterate(const Map* map, uint64_t random) {
  if (map_length(map) == 0 || map->table_for(0) == nullptr) return {};
  return {.map = map,
          .position = static_cast<uint32_t>(random),
          .next_prefix = static_cast<uint32_t>(random >> MapDirectory::kPrefixBits),
          .prefixes_left = MapDirectory::prefix_count(0)};
}

MapStatus map_next(WriteBarrier& barrier, MapIterator& iterator) {
  barrier.before_write(&iterator, offsetof(MapIterator, position));
  iterator.key = iterator.element = nullptr;
  while (iterator.slots_left != 0 || iterator.prefixes_left != 0) {
    if (iterator.map->writing.load(std::memory_order_relaxed)) return MapStatus::Concurrent;
    if (iterator.slots_left == 0) enter_next_table(iterator);
    std::byte* slot = next_slot(iterator);
    if (slot == nullptr) continue;
    iterator.element = iterator.table->element_of(slot);
    if (iterator.element == nullptr) return MapStatus::Concurrent;
    iterator.key = slot;
    break;
  }
  return MapStatus::Ok;
}

}  // namespace minigo::runtime
