// Reports of deadlocks and races are about addresses. These operations tell the run what the
// program's own code calls them, where the line that waits or races would not know.
#pragma once

#include "compiler/lower/calls.h"

namespace minigo::lower {

// `pointer` is the address of what `name` stands for. Any locks in that are named after it.
void name_locks_in(Body& body, Value pointer, ExpressionId name);

// The same for the result of `value`, if that is a pointer and has been given a name.
void name_locks_made_by(Body& body, ExpressionId value, const Operand& result);

// A race inside the library is on an argument, or else on the receiver. This lets the detector
// tell.
void name_lent_memory(Body& body, const syntax::Call& call, const Callee& callee,
                      const Operands& arguments);

}  // namespace minigo::lower
