// Checks the invariants that function.h states, and the types of operands. Tests run it after
// every pass.
#pragma once

#include <optional>
#include <string>

#include "compiler/ir/function.h"

namespace minigo::ir {

// The first thing that is wrong, if any.
std::optional<std::string> find_fault(const Function& function);

}  // namespace minigo::ir
