// Assignments, and the declarations that are like them. Go first evaluates the operands on the left
// and the values on the right, and then assigns from left to right.
#pragma once

#include "compiler/lower/places.h"

namespace minigo::lower {

void variable_declaration(Body& body, const syntax::VariableDeclaration& declaration);

// `left = right` or `left := right`.
void assignment(Body& body, Expressions left, Expressions right);
// The same for values that have been computed.
void assign_values(Body& body, Expressions left, const Operands& values);
void assign(Body& body, const Place& place, ExpressionId value);

// `left op= right`. With no `right`, it is ++ or --.
void update(Body& body, ExpressionId left, Operator operation, ExpressionId right);

}  // namespace minigo::lower
