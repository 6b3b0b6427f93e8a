#include "runtime/types/size_classes.h"

#include "runtime/types/type.h"

namespace minigo::runtime {
namespace {

// Append doubles a capacity below this, and adds ever nearer a quarter to one above it.
constexpr uint64_t kDoublingLimit = 256;

// Go keeps a word of header in a block with pointers that is larger than this.
constexpr uint64_t kMaxHeaderlessSize = 512;

uint64_t usable_size(uint64_t size, bool has_pointers) {
  if (size > kMaxSmallSize - kWordSize) return (size + kPageSize - 1) / kPageSize * kPageSize;
  const uint64_t header = has_pointers && size > kMaxHeaderlessSize ? kWordSize : 0;
  return kClassSizes[size_class_of(size + header)] - header;
}

}  // namespace

int64_t rounded_capacity(const Type* element, int64_t length) {
  if (element->size == 0 || length == 0) return length;
  uint64_t size = 0;
  if (__builtin_mul_overflow(element->size, static_cast<uint64_t>(length), &size) ||
      size > kMaxAllocation) {
    return -1;
  }
  return static_cast<int64_t>(usable_size(size, element->has_pointers()) / element->size);
}

int64_t grown_capacity(const Type* element, int64_t old_capacity, int64_t new_length) {
  if (new_length < 0) return -1;
  if (element->size == 0) return new_length;
  const auto needed = static_cast<uint64_t>(new_length);
  auto capacity = static_cast<uint64_t>(old_capacity);
  if (needed > 2 * capacity) {
    capacity = needed;
  } else if (capacity < kDoublingLimit) {
    capacity *= 2;
  } else {
    while (capacity < needed) capacity += (capacity + 3 * kDoublingLimit) / 4;
  }
  return rounded_capacity(element, static_cast<int64_t>(capacity));
}

}  // namespace minigo::runtime
