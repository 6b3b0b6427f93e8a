// The operations that make, grow and copy slices.
#include <cstring>

#include "vm/operations/binding.h"

namespace minigo::vm {
namespace {

bool can_exist(const runtime::Type* element, int64_t count) {
  uint64_t size = 0;
  return count >= 0 &&
         !__builtin_mul_overflow(element->size, static_cast<uint64_t>(count), &size) &&
         size <= runtime::kMaxAllocation;
}

Words make_slice(Goroutine& g, const runtime::Type* element, int64_t length, int64_t capacity,
                 void* buffer) {
  if (length < 0 || length > capacity || !can_exist(element, capacity)) {
    return fail({Failure::Kind::RuntimeError, can_exist(element, length)
                                                  ? "makeslice: cap out of range"
                                                  : "makeslice: len out of range"});
  }
  const uint64_t bytes = element->size * static_cast<uint64_t>(capacity);
  if (buffer != nullptr && bytes != 0 && bytes <= bytecode::kBufferBytes) return words(buffer);
  return words(allocated(cache_of(g).allocate_array(element, static_cast<size_t>(capacity))));
}

Words grow_slice(Goroutine& g, const runtime::Type* element, void* data, int64_t length,
                 int64_t capacity, int64_t new_length) {
  const runtime::Slice grown =
      new_length < 0 ? runtime::Slice{.capacity = -1}
                     : cache_of(g).grow_slice(element, {data, length, capacity}, new_length);
  if (grown.capacity < 0) return fail({Failure::Kind::RuntimeError, "growslice: len out of range"});
  return words(allocated(grown.data), grown.capacity);
}

// Either pointer may be null if there are no bytes.
Words copy_memory(Goroutine&, void* to, const void* from, size_t bytes) {
  if (bytes != 0) std::memmove(to, from, bytes);
  return {};
}

Words zero_memory(Goroutine&, void* to, size_t bytes) {
  if (bytes != 0) std::memset(to, 0, bytes);
  return {};
}

}  // namespace

void bind_slice_operations(OperationTable& table) {
  table.bind<make_slice>(Operation::MakeSlice);
  table.bind<grow_slice>(Operation::GrowSlice);
  table.bind<copy_memory>(Operation::CopyBytes);
  table.bind<zero_memory>(Operation::ZeroBytes);
}

}  // namespace minigo::vm
