// The instructions for arithmetic on integers and floats. A result may share its register with any
// operand.
#pragma once

#include "compiler/backend/x64/emitter.h"

namespace minigo::x64 {

// A unary or a binary operation, or a FusedMultiplyAdd.
void emit_arithmetic(Emitter& out, const Step& step);

}  // namespace minigo::x64
