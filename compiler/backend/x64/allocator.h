// The register allocator. It goes through the blocks in order and keeps track of what each register
// holds. When one is needed and none is free, the value whose next use is furthest off gives its
// own up, as Belady proposed for pages of memory. A value is stored to the frame only on the paths
// that push it out, so a cold call costs the hot path nothing.
#pragma once

#include "compiler/backend/x64/allocation.h"
#include "compiler/ir/liveness.h"

namespace minigo::x64 {

Allocation allocate_registers(const ir::Function& function, const ir::ControlFlow& flow,
                              const ir::Liveness& liveness);

}  // namespace minigo::x64
