// The rules by which integer arithmetic gets simpler.
#pragma once

#include "compiler/passes/intervals.h"

namespace minigo::passes {

// Returns a value that is already there and is equal to this unary or binary instruction. If there
// is none, it may still change the instruction to a cheaper one.
ir::Value simplify_arithmetic(ir::Function& function, const Intervals& intervals,
                              ir::Instruction& instruction);

}  // namespace minigo::passes
