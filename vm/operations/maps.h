// The operations on maps, for a key that lies in a frame. Each picks the entry point that suits the
// key's type, and throws a Failure where Go panics or dies.
#pragma once

#include "runtime/maps/map.h"

namespace minigo::vm {

// The key's element, or null.
void* find_in_map(const runtime::Type* type, const runtime::Map* map, const void* key);

// The key's element, which is zero if the key is new.
void* insert_in_map(runtime::AllocationCache& cache, const runtime::Type* type, runtime::Map* map,
                    const void* key);

void delete_from_map(const runtime::Type* type, runtime::Map* map, const void* key);

}  // namespace minigo::vm
