// A span is a run of pages that holds objects of one shape, or a single large object.
//
// Its only record of which slots are in use is the marks of the last collection, and a cursor:
// every slot before the cursor has been handed out, and after it the unmarked ones are free.
// Sweeping is therefore nothing more than an AllocationCache moving that cursor.
//
// The collector cannot tell a free slot from a live one, and need not. It checks every word that
// it follows, so a stale root at worst keeps some garbage for another cycle.
#pragma once

#include <cstddef>
#include <cstdint>

#include "runtime/types/type.h"

namespace minigo::runtime {

struct Span {
  static constexpr int kReciprocalShift = 40;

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
  uint8_t* marks() { return reinterpret_cast<uint8_t*>(this + 1); }

  std::byte* start = nullptr;
  uint64_t reciprocal = 0;  // Turns division by `slot_size` into multiplication.
  size_t slot_size = 0;
  uint64_t pointer_mask = 0;           // Of a masked shape.
  const Type** descriptors = nullptr;  // For each slot: its type, or its elements' type.
  Span* next = nullptr;                // Among its shape's spans that may have room.
  size_t page_count = 0;
  uint32_t slot_count = 0;
  uint32_t cursor = 0;
  uint16_t shape = 0;
  uint8_t has_marks = 0;
  bool zeroed = false;  // Whether the free slots are still as the system gave them.
};

}  // namespace minigo::runtime
