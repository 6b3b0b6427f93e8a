// What natives share with the operations on slices.
#pragma once

#include "runtime/sched/g.h"
#include "runtime/types/type.h"

namespace minigo::vm {

// Append's slow path: a slice of `new_length` that starts with a copy of the elements of `old`.
// Throws a Failure if there can be none.
runtime::Slice grown_slice(runtime::G& g, const runtime::Type* element, const runtime::Slice& old,
                           int64_t new_length);

}  // namespace minigo::vm
