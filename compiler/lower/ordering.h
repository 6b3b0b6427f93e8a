// The order of evaluation within a statement.
//
// The specification orders calls and receives among themselves, but leaves open when a variable
// beside them is read. Go's compiler reads it after the calls, and programs come to rely on that:
// `return n, step(&n)` returns the new n. So where memory would be read before a call, the calls
// are hoisted: evaluated first, for the rest of the statement to pick up. A variable that nothing
// else can reach needs no such care, since no call can change it.
#pragma once

#include "compiler/lower/body.h"

namespace minigo::lower {

void hoist_calls(Body& body, Expressions first, Expressions second = {});

inline void hoist_calls(Body& body, ExpressionId id) { hoist_calls(body, {&id, 1}); }

inline void hoist_calls(Body& body, const syntax::Call& call) {
  hoist_calls(body, {&call.function, 1}, body.file()[call.arguments]);
}

}  // namespace minigo::lower
