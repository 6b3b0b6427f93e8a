// The other forms of new and delete call these.
#include <new>

#include "tools/snapshot/heap.h"

void* operator new(size_t bytes) {
  return minigo::snapshot::allocate(bytes, alignof(std::max_align_t), __builtin_return_address(0));
}
void* operator new(size_t bytes, std::align_val_t alignment) {
  return minigo::snapshot::allocate(bytes, static_cast<size_t>(alignment),
                                    __builtin_return_address(0));
}
void operator delete(void* memory) noexcept { minigo::snapshot::release(memory); }
void operator delete(void* memory, size_t) noexcept { minigo::snapshot::release(memory); }
void operator delete(void* memory, std::align_val_t) noexcept { minigo::snapshot::release(memory); }
