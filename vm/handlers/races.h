// Accesses that are announced to the race detector.
#pragma once

#include "vm/cpu.h"

namespace minigo::vm::handlers {

MINIGO_INLINE void Watch(Cpu& cpu) { cpu.require(false, "the race detector is not supported"); }
MINIGO_INLINE void WatchElements(Cpu& cpu) { Watch(cpu); }

}  // namespace minigo::vm::handlers
