#include "runtime/maps/map_table.h"

#include <new>

#include "runtime/heap/heap.h"

namespace minigo::runtime {

// The block is an array of slots to the collector, which at worst mistakes the control bytes for
// pointers. So the header and the control bytes together take up a whole number of slots.
MapTable* MapTable::make(AllocationCache& cache, const Type* type, size_t group_count, int depth) {
  const Type* slot = type->slot;
  const size_t slot_count = group_count * ControlGroup::kSize;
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
      .indirect_element = type->indirect_element(),
      .has_pointers = slot->has_pointers(),
      .is_replaced = false,
      .depth = static_cast<uint8_t>(depth)};
}

int64_t MapTable::count() const {
  int64_t total = 0;
  for (size_t index = 0; index <= group_mask; ++index) {
    // The top byte of the product is the sum of all eight.
    total += static_cast<int64_t>((group(index).full() >> 7) * ControlGroup::kLowBits >> 56);
  }
  return total;
}

// If its group has no empty slot, a probe for another key may have gone past this one, so it is
// marked as deleted and not as empty.
void MapTable::free_slot(WriteBarrier& barrier, size_t index) {
  const bool ends_probes = group_mask == 0 || group(index / ControlGroup::kSize).empty() != 0;
  controls()[index] = ends_probes ? ControlGroup::kEmpty : ControlGroup::kDeleted;
  room += ends_probes ? 1 : 0;
  zero_slots(barrier, slot(index), 1);
}

void MapTable::clear(WriteBarrier& barrier, bool is_sparse) {
  if (is_sparse) {
    for_each_slot([&](std::byte* full) { zero_slots(barrier, full, 1); });
  } else {
    zero_slots(barrier, slots, slot_count());
  }
  std::memset(controls(), ControlGroup::kEmpty, slot_count());
  room = capacity_of(group_mask + 1);
}

void MapTable::zero_slots(WriteBarrier& barrier, std::byte* first, size_t count) const {
  if (has_pointers) barrier.before_write(first, count * slot_size);
  std::memset(first, 0, count * slot_size);
}

}  // namespace minigo::runtime
