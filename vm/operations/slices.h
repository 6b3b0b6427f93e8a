// The operations on slices that allocate. Each throws a Failure where Go panics.
#pragma once

#include <cstdint>

#include "runtime/heap/heap.h"

namespace minigo::vm {

runtime::Slice make_slice(runtime::AllocationCache& cache, const runtime::Type* element,
                          int64_t length, int64_t capacity);

// A slice of `new_length`, which is beyond the capacity of `old`, that starts with its elements.
runtime::Slice grow_slice(runtime::AllocationCache& cache, const runtime::Type* element,
                          runtime::Slice old, int64_t new_length);

}  // namespace minigo::vm
