// Evaluating an expression: the choice among its forms.
#pragma once

#include "compiler/lower/body.h"

namespace minigo::lower {

// An expression with one value.
Operand evaluate(Body& body, ExpressionId id);
// With the implicit conversion of an assignment to `type`.
Operand evaluate_as(Body& body, ExpressionId id, const Type* type);
// An expression with any number of values.
Operands evaluate_all(Body& body, ExpressionId id);

// Either an expression for each of `types`, or one that has them all. A null type takes anything.
Operands evaluate_list(Body& body, Expressions ids, std::span<const Type* const> types);

// For an array, or a pointer to one, of which only the length is wanted.
void evaluate_for_effects(Body& body, ExpressionId id);

}  // namespace minigo::lower
