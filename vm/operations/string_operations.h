// The operations on strings that allocate.
#pragma once

#include <cstdint>
#include <span>

#include "runtime/heap/heap.h"
#include "runtime/types/type_table.h"

namespace minigo::vm {

runtime::String concatenate(runtime::AllocationCache& cache,
                            std::span<const runtime::String> parts);

runtime::Slice string_to_bytes(runtime::AllocationCache& cache, const runtime::TypeTable& types,
                               runtime::String text);
runtime::Slice string_to_runes(runtime::AllocationCache& cache, const runtime::TypeTable& types,
                               runtime::String text);
runtime::String bytes_to_string(runtime::AllocationCache& cache, runtime::String bytes);
runtime::String runes_to_string(runtime::AllocationCache& cache, std::span<const int32_t> runes);
runtime::String rune_to_string(runtime::AllocationCache& cache, int64_t rune);

}  // namespace minigo::vm
