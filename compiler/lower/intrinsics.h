// Library functions that are operations of the IR, because the overlay marks them so: see
// symbols/marks.h.
#pragma once

#include <optional>

#include "compiler/lower/calls.h"

namespace minigo::lower {

// The results, if the callee is one of them.
std::optional<Operands> intrinsic(Body& body, const Callee& callee,
                                  std::span<const Operand> arguments);

}  // namespace minigo::lower
