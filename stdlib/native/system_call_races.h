// Tells the race detector what a system call has done, since it cannot see into the kernel.
#pragma once

#include <cstdint>

#include "vm/machine/network.h"
#include "vm/native/native.h"

namespace minigo::stdlib {

// `result` is what the call returned, and is negative if it failed.
void announce_system_call(vm::NativeCall& call, const vm::SystemCall& made, int64_t result);

}  // namespace minigo::stdlib
