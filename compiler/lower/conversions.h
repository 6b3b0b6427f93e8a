// Explicit conversions. Most change only the type, and cost nothing.
#pragma once

#include "compiler/lower/body.h"

namespace minigo::lower {

// The Call `id`, which converts `operand`.
Operand conversion(Body& body, ExpressionId id, ExpressionId operand);

Operand convert(Body& body, Operand value, const Type* type);

}  // namespace minigo::lower
