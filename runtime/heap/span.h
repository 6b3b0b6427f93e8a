// A span is a run of pages that holds objects of one shape, or a single large object.
//
// Each slot has a state. An AllocationCache takes it from free to allocated, the collector from
// allocated to marked, and sweeping moves every slot one step back. So the collector never follows
// a stale word into a free slot, and the program can allocate from a span that is being marked.
#pragma once

#include <cstddef>
#include <cstdint>

#include "runtime/types/type.h"

namespace minigo::runtime {

// Each is the one before with another bit, so that sweeping is a shift.
enum SlotState : uint8_t {
  kFree = 0,
  kAllocated = 1,
  kMarked = 3,
  kChecked = 7,  // Marked, and found again by the checking mode.
};

struct Span {
  static constexpr int kReciprocalShift = 40;
  static constexpr size_t kMinPages = 4;  // Of one that holds small objects.

  // Both return null if memory has run out. Neither gives the span its pages.
  static Span* make_small(size_t shape);
  static Span* make_large(size_t size, const Type* type, bool has_pointers);
  static void destroy(Span* span);

  // Past the last slot if `address` is in the unused tail of the span.
  size_t index_of(uintptr_t address) const {
    return ((address - reinterpret_cast<uintptr_t>(start)) * reciprocal) >> kReciprocalShift;
  }
  std::byte* slot(size_t index) const { return start + index * slot_size; }

  // A byte for each slot, not a bit, so that threads can mark without locked instructions.
  uint8_t* states() { return reinterpret_cast<uint8_t*>(this + 1); }

  // Whether the collector follows that word of the object in a slot. The marker has quicker ways.
  bool may_hold_pointer(size_t index, size_t word) const;

  // Of the block that holds this, its states and its descriptors.
  size_t own_size() const;

  // Frees the slots that are not marked, and returns how many others there are.
  size_t sweep();

  std::byte* start = nullptr;
  uint64_t reciprocal = 0;  // Turns division by `slot_size` into multiplication.
  size_t slot_size = 0;
  uint64_t pointer_mask = 0;           // Of a masked shape.
  const Type** descriptors = nullptr;  // For each slot: its type, or its elements' type.
  Span* next = nullptr;                // Among its shape's spans that may have room.
  size_t page_count = 0;
  uint32_t slot_count = 0;
  uint32_t cursor = 0;        // No slot before it is free.
  uint32_t sweep_number = 0;  // The pool's, when it was made or last swept.
  uint16_t shape = 0;
  uint8_t has_marks = 0;
  bool zeroed = false;  // Whether the free slots are still as the system gave them.
};

}  // namespace minigo::runtime
