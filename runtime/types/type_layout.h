// Sizes, offsets, pointer masks and comparability of descriptors, by Go's rules for amd64.
#pragma once

#include "runtime/types/type.h"

namespace minigo::runtime {

// An incomplete type whose layout `type`'s own depends on, or null if there is none.
const Type* layout_blocker(const Type& type);

// Computes the layout of a type for which layout_blocker returns null.
void lay_out(Type& type);

KeyClass key_class_of(const Type& key);

}  // namespace minigo::runtime
