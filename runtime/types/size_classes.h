// Small objects are grouped by shape: a slot size and a way to find the pointers in a slot.
//
//   Masked shapes        up to six words. The shape is the pointer mask under a leading 1 bit, so
//                        allocating such an object records nothing about it.
//   Pointer-free shapes  one for each larger size class.
//   Described shapes     one for each larger size class; the span keeps each object's descriptor.
//
// The size classes are Go's, because a program sees them in the capacities that append returns.
#pragma once

#include <array>
#include <bit>
#include <cstddef>
#include <cstdint>

#include "runtime/types/values.h"

namespace minigo::runtime {

inline constexpr size_t kPageSize = 8192;
inline constexpr size_t kMaxMaskedShapeSize = 6 * kWordSize;
inline constexpr size_t kMaxSmallSize = 32768;

inline constexpr std::array<uint16_t, 67> kClassSizes = {
    8,     16,    24,    32,    48,    64,    80,    96,    112,   128,   144,  160,   176,   192,
    208,   224,   240,   256,   288,   320,   352,   384,   416,   448,   480,  512,   576,   640,
    704,   768,   896,   1024,  1152,  1280,  1408,  1536,  1792,  2048,  2304, 2688,  3072,  3200,
    3456,  4096,  4864,  5376,  6144,  6528,  6784,  6912,  8192,  9472,  9728, 10240, 10880, 12288,
    13568, 14336, 16384, 18432, 19072, 20480, 21760, 24576, 27264, 28672, 32768};

// Indexed by a size in words.
inline constexpr auto kClassOfWords = [] {
  std::array<uint8_t, kMaxSmallSize / kWordSize + 1> classes{};
  uint8_t size_class = 0;
  for (size_t words = 0; words < classes.size(); ++words) {
    if (words * kWordSize > kClassSizes[size_class]) ++size_class;
    classes[words] = size_class;
  }
  return classes;
}();

constexpr size_t words_in(size_t size) { return (size + kWordSize - 1) / kWordSize; }
constexpr size_t size_class_of(size_t size) { return kClassOfWords[words_in(size)]; }

// Objects of each size class, and last all those that are larger.
using CountsBySize = std::array<uint64_t, kClassSizes.size() + 1>;
constexpr size_t count_index_of(size_t size) {
  return size > kMaxSmallSize ? kClassSizes.size() : size_class_of(size);
}

inline constexpr size_t kEmptyShape = 1;  // No words, and so no slot.
inline constexpr size_t kLargeShape = 0;  // A span of its own.
inline constexpr size_t kFirstPointerFreeShape = 128;
inline constexpr size_t kFirstDescribedShape = kFirstPointerFreeShape + kClassSizes.size();
inline constexpr size_t kShapeCount = kFirstDescribedShape + kClassSizes.size();

// `pointer_mask` may have bits past the size. Above kMaxMaskedShapeSize it only matters whether it
// is zero.
constexpr size_t shape_of(size_t size, uint64_t pointer_mask) {
  if (size <= kMaxMaskedShapeSize) {
    const size_t leading_bit = size_t{1} << words_in(size);
    return leading_bit | (pointer_mask & (leading_bit - 1));
  }
  if (size > kMaxSmallSize) return kLargeShape;
  return (pointer_mask == 0 ? kFirstPointerFreeShape : kFirstDescribedShape) + size_class_of(size);
}

constexpr size_t slot_size_of(size_t shape) {
  if (shape >= kFirstDescribedShape) return kClassSizes[shape - kFirstDescribedShape];
  if (shape >= kFirstPointerFreeShape) return kClassSizes[shape - kFirstPointerFreeShape];
  return (std::bit_width(shape) - 1) * kWordSize;
}

// The capacity that Go's append gives a slice of `old_capacity` that must now hold `new_length`
// elements. Negative if that many cannot exist: Go's "growslice: len out of range".
int64_t grown_capacity(const Type* element, int64_t old_capacity, int64_t new_length);

// The capacity of the smallest of Go's blocks that holds `length` elements, as []byte(s) has.
int64_t rounded_capacity(const Type* element, int64_t length);

// Go's bound on one allocation. Past it, make panics with "len out of range".
inline constexpr uint64_t kMaxAllocation = uint64_t{1} << 48;

}  // namespace minigo::runtime
