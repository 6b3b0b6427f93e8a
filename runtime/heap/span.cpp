#include "runtime/heap/span.h"

#include <algorithm>
#include <bit>
#include <cstdlib>
#include <cstring>
#include <new>
#include <utility>

#include "runtime/types/size_classes.h"

namespace minigo::runtime {
namespace {

// The fewest pages that waste no more than an eighth of themselves.
size_t pages_for(size_t slot_size) {
  size_t pages = Span::kMinPages;
  while (pages * kPageSize % slot_size > pages * kPageSize / 8) ++pages;
  return pages;
}

size_t block_size(size_t slot_count, bool described) {
  return sizeof(Span) + (words_in(slot_count) + (described ? slot_count : 0)) * kWordSize;
}

Span* make_span(size_t slot_size, size_t slot_count, size_t page_count, bool described) {
  const size_t states_size = words_in(slot_count) * kWordSize;
  void* block = std::calloc(1, block_size(slot_count, described));
  if (block == nullptr) return nullptr;
  Span* span = new (block) Span;
  span->slot_size = slot_size;
  span->slot_count = static_cast<uint32_t>(slot_count);
  span->page_count = page_count;
  if (described) span->descriptors = reinterpret_cast<const Type**>(span->states() + states_size);
  return span;
}

// `offset` may be past the first value, in an array of them.
bool has_pointer_at(const Type* type, size_t offset) {
  if (!type->has_pointers()) return false;
  offset %= type->size;
  if (type->size <= Type::kMaskedSize) return (type->pointer_mask >> offset / kWordSize & 1) != 0;
  if (type->kind == Kind::Array) return has_pointer_at(type->element, offset);
  return std::ranges::any_of(type->fields, [&](const Field& field) {
    return offset - field.offset < field.type->size &&
           has_pointer_at(field.type, offset - field.offset);
  });
}

}  // namespace

Span* Span::make_small(size_t shape) {
  const size_t size = slot_size_of(shape);
  const size_t pages = pages_for(size);
  Span* span = make_span(size, pages * kPageSize / size, pages, shape >= kFirstDescribedShape);
  if (span == nullptr) return nullptr;
  span->shape = static_cast<uint16_t>(shape);
  span->reciprocal = (uint64_t{1} << kReciprocalShift) / size + 1;
  if (shape < kFirstPointerFreeShape) span->pointer_mask = shape ^ std::bit_floor(shape);
  return span;
}

Span* Span::make_large(size_t size, const Type* type, bool has_pointers) {
  const size_t pages = (size + kPageSize - 1) / kPageSize;
  Span* span = make_span(words_in(size) * kWordSize, 1, pages, has_pointers);
  if (span != nullptr && has_pointers) span->descriptors[0] = type;
  return span;
}

bool Span::may_hold_pointer(size_t index, size_t word) const {
  if (descriptors == nullptr) return pointer_mask != 0 && (pointer_mask >> word & 1) != 0;
  return descriptors[index] == nullptr || has_pointer_at(descriptors[index], word * kWordSize);
}

size_t Span::own_size() const { return block_size(slot_count, descriptors != nullptr); }

size_t Span::sweep() {
  if (std::exchange(has_marks, 0) == 0) return 0;
  constexpr uint64_t kLowBits = 0x0101010101010101;
  size_t survivors = 0;
  for (size_t first = 0; first < slot_count; first += kWordSize) {
    uint64_t eight = 0;
    std::memcpy(&eight, states() + first, sizeof eight);
    eight = eight >> 1 & kLowBits;
    std::memcpy(states() + first, &eight, sizeof eight);
    survivors += eight * kLowBits >> 56;  // The top byte of the product is the sum of all eight.
  }
  cursor = 0;
  zeroed = false;
  return survivors;
}

void Span::destroy(Span* span) { std::free(span); }

}  // namespace minigo::runtime
