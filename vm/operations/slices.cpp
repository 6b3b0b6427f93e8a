// The operations that make, grow and copy slices.
#include "vm/operations/slices.h"

#include "runtime/sched/bulk_work.h"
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
  const runtime::Slice grown = grown_slice(g, element, {data, length, capacity}, new_length);
  return words(grown.data, grown.capacity);
}

template <auto kMove>
Words copy_memory(Goroutine& g, void* to, const void* from, size_t bytes) {
  kMove(g, to, from, bytes);
  return {};
}

template <auto kZero>
Words zero_memory(Goroutine& g, void* to, size_t bytes) {
  kZero(g, to, bytes);
  return {};
}

}  // namespace

runtime::Slice grown_slice(runtime::G& g, const runtime::Type* element, const runtime::Slice& old,
                           int64_t new_length) {
  const runtime::Slice grown =
      new_length < 0 ? runtime::Slice{.capacity = -1}
                     : g.m->p->cache.allocate_grown(element, old.capacity, new_length);
  if (grown.capacity < 0) throw Failure{Failure::Kind::RuntimeError, "growslice: len out of range"};
  const size_t bytes = old.data == nullptr ? 0 : static_cast<size_t>(old.length) * element->size;
  runtime::move_bytes(g, allocated(grown.data), old.data, bytes);
  return grown;
}

void bind_slice_operations(OperationTable& table) {
  table.bind<make_slice>(Operation::MakeSlice);
  table.bind<grow_slice>(Operation::GrowSlice);
  table.bind<copy_memory<runtime::move_bytes>>(Operation::CopyBytes);
  table.bind<copy_memory<runtime::move_pointers>>(Operation::CopyPointers);
  table.bind<zero_memory<runtime::zero_bytes>>(Operation::ZeroBytes);
  table.bind<zero_memory<runtime::zero_pointers>>(Operation::ZeroPointers);
}

}  // namespace minigo::vm
