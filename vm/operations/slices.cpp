#include "vm/operations/slices.h"

#include "vm/operations/faults.h"
#include "vm/stack/failure.h"

namespace minigo::vm {
namespace {

bool can_exist(const runtime::Type* element, int64_t count) {
  uint64_t size = 0;
  return count >= 0 &&
         !__builtin_mul_overflow(element->size, static_cast<uint64_t>(count), &size) &&
         size <= runtime::kMaxAllocation;
}

}  // namespace

runtime::Slice make_slice(runtime::AllocationCache& cache, const runtime::Type* element,
                          int64_t length, int64_t capacity) {
  if (length < 0 || length > capacity || !can_exist(element, capacity)) {
    throw_runtime_error(can_exist(element, length) ? "makeslice: cap out of range"
                                                   : "makeslice: len out of range");
  }
  return {allocated(cache.allocate_array(element, static_cast<size_t>(capacity))), length,
          capacity};
}

runtime::Slice grow_slice(runtime::AllocationCache& cache, const runtime::Type* element,
                          runtime::Slice old, int64_t new_length) {
  constexpr const char* kTooLong = "growslice: len out of range";
  if (new_length < 0) throw_runtime_error(kTooLong);
  const runtime::Slice grown = cache.grow_slice(element, old, new_length);
  if (grown.capacity < 0) throw_runtime_error(kTooLong);
  return {allocated(grown.data), grown.length, grown.capacity};
}

}  // namespace minigo::vm
