// The order in which blocks lie in memory. A jump that is not taken costs least, so cold blocks go
// to the end, and a loop's test goes after its body, which then takes one jump in each iteration.
#pragma once

#include <vector>

#include "compiler/ir/control_flow.h"

namespace minigo::x64 {

std::vector<ir::BlockId> order_blocks(const ir::Function& function, const ir::ControlFlow& flow);

}  // namespace minigo::x64
