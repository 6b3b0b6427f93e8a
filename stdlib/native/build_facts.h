#pragma once

#include "vm/native.h"

namespace minigo::stdlib {

// Whether GODEBUG, or its default, has panicnil=1.
bool allows_nil_panics(const vm::NativeCall& call);

}  // namespace minigo::stdlib
