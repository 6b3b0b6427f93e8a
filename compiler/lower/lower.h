// Lowering: from checked syntax to the IR. It spells out all that Go leaves unsaid, such as checks,
// closures, deferred calls and conversions, and leaves every choice about speed to the passes.
//
// This header is all that the rest of the compiler sees of it.
#pragma once

#include "compiler/ir/function.h"
#include "compiler/symbols/unit.h"

namespace minigo::lower {

// The result still has variables, and blocks that cannot be reached. A routine is lowered only
// once, since that makes the routines of its closures. May throw bytecode::CompileFailure.
ir::Function lower(compiler::Unit& unit, compiler::Routine& routine);

// Whether its source has at most so many nodes of syntax. One with no source counts as small.
bool is_source_within(const compiler::Routine& routine, int nodes);

}  // namespace minigo::lower
