// Rewrites the IR to the forms that x86-64 does in one instruction. The result is for this back end
// alone: an integer operation whose `width` is Uint32 works on 32 bits and leaves zeros above them,
// and an Address may be an Integer.
#pragma once

#include "compiler/ir/function.h"

namespace minigo::x64 {

void select_instructions(ir::Function& function);

}  // namespace minigo::x64
