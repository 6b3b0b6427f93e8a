// Making, cutting, extending and copying slices.
#pragma once

#include "compiler/lower/body.h"

namespace minigo::lower {

// Also of a string or an array.
Operand slice_expression(Body& body, ExpressionId id, const syntax::SliceExpression& slice);

Operand make_slice(Body& body, const Type* type, Value length, Value capacity);

// The call `id` of append.
Operand append(Body& body, ExpressionId id, const syntax::Call& call);

// Returns the number of elements. `from` may be a string.
Value copy_elements(Body& body, const Operand& to, const Operand& from);
void clear_elements(Body& body, const Operand& slice);

}  // namespace minigo::lower
