// The part of the C++ heap that a snapshot saves.
//
// While it is being recorded, `new` takes from memory at a fixed address. In a process that has
// mapped the saved pages, `new` is malloc as usual, and `delete` leaves those pages alone.
#pragma once

#include <cstddef>
#include <functional>
#include <span>

namespace minigo::snapshot {

// Returns the memory that holds what `work` has allocated and not freed. A copy of the process
// rehearses the work first, to learn which allocations will last, so that no holes are left between
// those. Only one thread may run meanwhile, and a process records only once.
std::span<std::byte> record_heap(const std::function<void()>& work);

// Takes what `record_heap` returned in another process, once that is mapped.
void adopt_heap(std::span<std::byte> heap);

// What the operators new and delete do. `caller` is the address of the code that wants the memory.
void* allocate(size_t bytes, size_t alignment, const void* caller);
void release(void* memory);

}  // namespace minigo::snapshot
