// Copying Go values a word at a time.
//
// A value is often read just after its words were written one by one. A wider load, as memcpy
// makes, cannot take them from the processor's store buffer and stalls. Whole words also never
// tear a pointer, whatever races a program has.
#pragma once

#include <cstddef>
#include <cstdint>
#include <cstring>

#include "vm/stack/slots.h"

namespace minigo::vm {

// The two places may overlap.
template <int kWords>
[[gnu::always_inline]] inline void copy_words(std::byte* to, const std::byte* from) {
  const auto first = read_slots<uint64_t>(from);
  if constexpr (kWords > 1) copy_words<kWords - 1>(to + 8, from + 8);
  write_slots(to, first);
}

template <size_t kSize>
[[gnu::always_inline]] inline void copy_narrow(std::byte* to, const std::byte* from) {
  std::memmove(to, from, kSize);
}

// The two places may overlap, and may be null if `size` is zero.
[[gnu::always_inline]] inline void copy_bytes(void* destination, const void* source, size_t size) {
  constexpr size_t kSizesInWords = 0x38;  // Multiples of eight, below 64.
  auto* to = static_cast<std::byte*>(destination);
  const auto* from = static_cast<const std::byte*>(source);
  const uintptr_t distance = reinterpret_cast<uintptr_t>(to) - reinterpret_cast<uintptr_t>(from);
  if ((size & ~kSizesInWords) != 0 || distance < size) {
    std::memmove(to, from, size);
    return;
  }
  for (size_t i = 0; i < size; i += 8) copy_words<1>(to + i, from + i);
}

[[gnu::always_inline]] inline void zero_bytes(std::byte* to, size_t size) {
  constexpr size_t kSizesInWords = 0x38;
  if ((size & ~kSizesInWords) != 0) {
    std::memset(to, 0, size);
    return;
  }
  for (size_t i = 0; i < size; i += 8) write_slots(to + i, uint64_t{0});
}

}  // namespace minigo::vm
