// The built-in functions, and those of package unsafe.
#pragma once

#include "compiler/lower/body.h"

namespace minigo::lower {

Operands builtin_call(Body& body, ExpressionId id, const syntax::Call& call);

// The same in two steps, for `go` and `defer`. They take only those that may stand as statements.
Operands builtin_arguments(Body& body, const syntax::Call& call);
Operands apply_builtin(Body& body, ExpressionId id, const Operands& arguments);

}  // namespace minigo::lower
