// A call that is stuck in a hot loop of bytecode moves to machine code at that loop's header. This
// makes the function that it moves to: one that takes the values that are live there as arguments,
// and does the rest of what the call would have done.
//
// Jumping into an inner loop would spoil the shape of the loops around it. So what is left of each
// one's present iteration is a copy of its own, which leads to the header of a whole loop.
#pragma once

#include "compiler/ir/function.h"

namespace minigo::passes {

struct LoopEntry {
  ir::Function function;
  // The original's values that are its first arguments. Each fixed register follows.
  std::vector<ir::Value> inherited;
};

// The bytecode's frame may have `extra_fixed_registers` that the IR knows nothing of.
LoopEntry enter_at_loop(const ir::Function& original, ir::BlockId header,
                        int extra_fixed_registers);

}  // namespace minigo::passes
