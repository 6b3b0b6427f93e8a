// A seeded run has one thread and a clock of its own, so a system call must not sleep, or wait in
// the kernel for what another goroutine will do.
#pragma once

#include <optional>

#include "vm/machine/network.h"
#include "vm/native/native.h"

namespace minigo::stdlib {

// Returns nothing if the call is to be made now, as any is in a plain run. Otherwise the native
// returns the outcome: the call has been stood in for, or the native will run again once the call
// would not block.
std::optional<runtime::Outcome> divert_system_call(vm::NativeCall& call,
                                                   const vm::SystemCall& wanted);

// The part of that which also goes for a raw call: the run's network may stand in for the kernel.
std::optional<runtime::Outcome> call_network(vm::NativeCall& call, const vm::SystemCall& wanted);

}  // namespace minigo::stdlib
