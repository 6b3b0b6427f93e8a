// The storage of a map, in the style of a Swiss table: one heap block that holds this header, a
// control byte for each slot, and the slots.
//
// A control byte says that its slot is empty, deleted, or full with seven given bits of hash. A
// probe reads a group of eight as one word, and compares keys only where those bits match. It
// visits groups at triangular distances, and ends at the first that has an empty slot.
//
// A table never changes size and its entries never move: a map grows by filling a new table or two.
// That leaves the old one intact for iterators, and for goroutines that race.
#pragma once

#include <bit>
#include <concepts>
#include <cstddef>
#include <cstdint>
#include <cstring>

#include "runtime/gc/write_barrier.h"
#include "runtime/types/hashing.h"
#include "runtime/types/type.h"

namespace minigo::runtime {

class AllocationCache;

// Eight control bytes. Each query sets the top bit of the bytes that satisfy it.
struct ControlGroup {
  static constexpr size_t kSize = 8;
  static constexpr uint8_t kEmpty = 0;  // So that fresh memory is an empty table.
  static constexpr uint8_t kDeleted = 0x7f;
  static constexpr uint8_t kFullBit = 0x80;
  static constexpr uint64_t kLowBits = 0x0101010101010101;
  static constexpr uint64_t kHighBits = 0x8080808080808080;

  static uint8_t full_byte(uint64_t hash) { return static_cast<uint8_t>(hash >> 57) | kFullBit; }
  static size_t first(uint64_t matches) { return std::countr_zero(matches) / 8U; }

  // The borrow of the subtraction may add a false match, but only of a full slot, whose key then
  // differs.
  uint64_t matching(uint8_t byte) const {
    const uint64_t difference = bytes ^ (kLowBits * byte);
    return (difference - kLowBits) & ~difference & kHighBits;
  }
  uint64_t full() const { return bytes & kHighBits; }
  uint64_t vacant() const { return ~bytes & kHighBits; }
  uint64_t empty() const { return ~(bytes | bytes << 1) & kHighBits; }

  uint64_t bytes;
};

struct MapTable {
  // A table of `group_count` groups, a power of two, for a map type. Null if memory has run out.
  static MapTable* make(AllocationCache& cache, const Type* type, size_t group_count, int depth);

  // A lone group may fill up, as a probe has nowhere else to go. Others keep an eighth empty.
  static int64_t capacity_of(size_t group_count) {
    constexpr size_t kSize = ControlGroup::kSize;
    return static_cast<int64_t>(group_count == 1 ? kSize : group_count * (kSize - 1));
  }

  size_t slot_count() const { return (group_mask + 1) * ControlGroup::kSize; }
  uint8_t* controls() { return reinterpret_cast<uint8_t*>(this + 1); }
  const uint8_t* controls() const { return reinterpret_cast<const uint8_t*>(this + 1); }
  std::byte* slot(size_t index) const { return slots + index * slot_size; }

  ControlGroup group(size_t index) const {
    ControlGroup result;
    std::memcpy(&result.bytes, controls() + index * ControlGroup::kSize, ControlGroup::kSize);
    return result;
  }

  void* element_of(std::byte* slot) const {
    std::byte* element = slot + element_offset;
    return indirect_element ? *reinterpret_cast<void**>(element) : element;
  }

  // The slot whose key satisfies `matches`, or null. Its index is stored if there is a place.
  template <typename Matcher>
  [[gnu::always_inline]] std::byte* find(uint64_t hash, const Matcher& matches,
                                         size_t* found_index = nullptr) const {
    const uint8_t byte = ControlGroup::full_byte(hash);
    for (size_t position = hash & group_mask, step = 1;;
         position = (position + step++) & group_mask) {
      // In a large table both loads miss the cache, and this lets them overlap.
      __builtin_prefetch(slot(position * ControlGroup::kSize));
      const ControlGroup controls = group(position);
      for (uint64_t hits = controls.matching(byte); hits != 0; hits &= hits - 1) {
        const size_t index = position * ControlGroup::kSize + ControlGroup::first(hits);
        if (matches(slot(index))) [[likely]] {
          if (found_index != nullptr) *found_index = index;
          return slot(index);
        }
      }
      if (controls.empty() != 0 || step > group_mask) return nullptr;
    }
  }

  // Takes the first vacant slot on the hash's probe path. Null only if a race has filled the table.
  [[gnu::always_inline]] std::byte* claim_slot(uint64_t hash) {
    size_t position = hash & group_mask;
    for (size_t step = 1; step <= group_mask + 1; ++step) {
      if (const uint64_t vacant = group(position).vacant()) {
        const size_t index = position * ControlGroup::kSize + ControlGroup::first(vacant);
        room -= controls()[index] == ControlGroup::kEmpty ? 1 : 0;
        controls()[index] = ControlGroup::full_byte(hash);
        return slot(index);
      }
      position = (position + step) & group_mask;
    }
    return nullptr;
  }

  template <typename Visitor>
  void for_each_slot(Visitor visit) const {
    for (size_t index = 0; index <= group_mask; ++index) {
      for (uint64_t full = group(index).full(); full != 0; full &= full - 1) {
        visit(slot(index * ControlGroup::kSize + ControlGroup::first(full)));
      }
    }
  }

  int64_t count() const;  // Of the full slots.
  void free_slot(WriteBarrier& barrier, size_t index);
  // A table that was once much fuller should not cost its whole size at every clear.
  void clear(WriteBarrier& barrier, bool is_sparse);
  void zero_slots(WriteBarrier& barrier, std::byte* first, size_t count) const;

  size_t group_mask;
  std::byte* slots;  // Each starts with its key. A slot that is not full is all zeros.
  int64_t room;      // How many more empty slots may be filled.
  uint64_t slot_size;
  uint32_t element_offset;
  bool indirect_element;
  bool has_pointers;
  bool is_replaced;  // The map has outgrown it.
  uint8_t depth;     // See MapDirectory. It is zero in a map's only table.
};

template <typename Key>
concept FastKey = std::unsigned_integral<Key> || std::same_as<Key, String>;

inline uint64_t hash_key(uint64_t key, uint64_t seed) { return hash_word(key, seed); }
inline uint64_t hash_key(String key, uint64_t seed) {
  return hash_bytes(key.data, static_cast<size_t>(key.length), seed);
}

// Tells whether a slot holds `key`.
template <typename Key>
struct KeyMatcher {
  bool operator()(const std::byte* slot) const {
    Key held;
    std::memcpy(static_cast<void*>(&held), slot, sizeof held);
    if constexpr (std::same_as<Key, String>) {
      return strings_equal(held, key);
    } else {
      return held == key;
    }
  }

  Key key;
};

}  // namespace minigo::runtime
