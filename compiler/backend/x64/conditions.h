// The instructions that compare: for a bool, a Select, a Check or a Branch.
#pragma once

#include "compiler/backend/x64/emitter.h"

namespace minigo::x64 {

// Compares the step's first two operands, and jumps if `condition` holds. That is the step's own or
// its opposite.
void jump_if(Emitter& out, const Step& step, ir::Condition condition, Label target);

void emit_compare(Emitter& out, const Step& step);
void emit_select(Emitter& out, const Step& step);
void emit_check(Emitter& out, const Step& step);

}  // namespace minigo::x64
