// Go gives package-level variables their values before any bubble exists. Most of the library's get
// theirs on first use here, so a goroutine steps out of its bubble for that: otherwise a channel
// made then would belong to the bubble for ever. The bubble counts it as running meanwhile.
#pragma once

#include "vm/native/native.h"

namespace minigo::stdlib {

// `variable` is any address that stands for the variable, the same in both calls.
void leave_bubble_to_initialize(const vm::NativeCall& call, const void* variable);
void return_to_bubble(const vm::NativeCall& call, const void* variable);

}  // namespace minigo::stdlib
