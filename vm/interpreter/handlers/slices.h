// Making, cutting and extending slices.
#pragma once

#include <algorithm>
#include "vm/interpreter/cpu.h"
#include "vm/operations/slices.h"

namespace minigo::vm::handlers {

// The words of a slice, unsigned so that one comparison tests both ends of a range.
struct SliceWords {
  MINIGO_INLINE static SliceWords in(const std::byte* slots) {
    return {read_slots<std::byte*>(slots), read_slots<uint64_t>(slots + 8),
            read_slots<uint64_t>(slots + 16)};
  }

  std::byte* data;
  uint64_t length;
  uint64_t capacity;
};

MINIGO_INLINE void set_slice(Cpu& cpu, const runtime::Slice& slice) {
  cpu.set_a(slice.data, slice.length, slice.capacity);
}

MINIGO_INLINE void MakeSlice(Cpu& cpu) {
  cpu.save();
  set_slice(cpu, make_slice(cpu.cache(), cpu.type_x(), cpu.b<int64_t>(), cpu.c<int64_t>()));
}

template <bool kHasMax>
MINIGO_INLINE void reslice(Cpu& cpu, SliceWords slice, uint64_t low, uint64_t high, uint64_t max,
                           uint64_t element_size) {
  if (max > slice.capacity || high > max || low > high) [[unlikely]] {
    throw_slice_error(cpu.save(), {static_cast<int64_t>(low), static_cast<int64_t>(high),
                                   static_cast<int64_t>(max), static_cast<int64_t>(slice.capacity),
                                   kHasMax, cpu.pc->d == 1});
  }
  // A pointer past the end would keep the next object alive.
  cpu.set_a(slice.data + (low == max ? 0 : low * element_size), high - low, max - low);
}

MINIGO_INLINE void ResliceLow(Cpu& cpu) {
  const auto slice = SliceWords::in(cpu.at(cpu.pc->b));
  reslice<false>(cpu, slice, cpu.c(), slice.length, slice.capacity, cpu.pc->x());
}
MINIGO_INLINE void ResliceHigh(Cpu& cpu) {
  const auto slice = SliceWords::in(cpu.at(cpu.pc->b));
  reslice<false>(cpu, slice, 0, cpu.c(), slice.capacity, 0);
}
MINIGO_INLINE void Reslice(Cpu& cpu) {
  const auto slice = SliceWords::in(cpu.at(cpu.pc->b));
  reslice<false>(cpu, slice, cpu.c(), cpu.p(), slice.capacity, cpu.pc->x());
}
MINIGO_INLINE void ResliceFull(Cpu& cpu) {
  const auto max = read_slots<uint64_t>(cpu.at(cpu.pc->p()) + 8);
  reslice<true>(cpu, SliceWords::in(cpu.at(cpu.pc->b)), cpu.c(), cpu.p(), max, cpu.pc->x());
}

// $b with `count` more elements, in a new array if it has no room for them.
// Callers do not make the result const, since GCC would then keep it in memory.
MINIGO_INLINE SliceWords lengthened(Cpu& cpu, uint64_t count) {
  const auto [data, old_length, capacity] = SliceWords::in(cpu.at(cpu.pc->b));
  const uint64_t length = old_length + count;
  if (length <= capacity) [[likely]]
    return {data, length, capacity};
  cpu.save();
  const runtime::Slice grown =
      grow_slice(cpu.cache(), cpu.type_x(), cpu.b<runtime::Slice>(), static_cast<int64_t>(length));
  return {static_cast<std::byte*>(grown.data), static_cast<uint64_t>(grown.length),
          static_cast<uint64_t>(grown.capacity)};
}

template <size_t kSize>
MINIGO_INLINE void append_scalar(Cpu& cpu) {
  SliceWords slice = lengthened(cpu, 1);
  copy_narrow<kSize>(slice.data + (slice.length - 1) * kSize, cpu.at(cpu.pc->c));
  cpu.set_a(slice.data, slice.length, slice.capacity);
}
MINIGO_INLINE void Append1(Cpu& cpu) { append_scalar<1>(cpu); }
MINIGO_INLINE void Append8(Cpu& cpu) { append_scalar<8>(cpu); }

MINIGO_INLINE void append_elements(Cpu& cpu, const std::byte* elements, uint64_t count) {
  SliceWords slice = lengthened(cpu, count);
  const uint64_t size = cpu.type_x()->size;
  copy_bytes(slice.data + (slice.length - count) * size, elements, count * size);
  cpu.set_a(slice.data, slice.length, slice.capacity);
}
MINIGO_INLINE void Append(Cpu& cpu) { append_elements(cpu, cpu.at(cpu.pc->c), 1); }
MINIGO_INLINE void AppendSlice(Cpu& cpu) {
  append_elements(cpu, cpu.c<const std::byte*>(), read_slots<uint64_t>(cpu.at(cpu.pc->c) + 8));
}

MINIGO_INLINE void Lengthen(Cpu& cpu) {
  SliceWords slice = lengthened(cpu, cpu.pc->c);
  cpu.set_a(slice.data, slice.length, slice.capacity);
}

MINIGO_INLINE void CopySlice(Cpu& cpu) {
  const auto to = cpu.b<runtime::String>();
  const auto from = cpu.c<runtime::String>();
  const int64_t count = std::min(to.length, from.length);
  copy_bytes(const_cast<char*>(to.data), from.data, count * cpu.pc->x());
  cpu.set_a(count);
}
MINIGO_INLINE void ClearSlice(Cpu& cpu) {
  const auto slice = SliceWords::in(cpu.at(cpu.pc->a));
  zero_bytes(slice.data, slice.length * cpu.pc->w<uint64_t>());
}

}  // namespace minigo::vm::handlers
