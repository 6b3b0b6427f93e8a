// Putting values into interfaces, and getting them out. An interface is a type and a pointer. If it
// has methods, its first word points a little way into the type's descriptor, where Go code expects
// an itab.
#pragma once

#include "compiler/lower/body.h"

namespace minigo::lower {

// The implicit conversion of an assignment to `type`.
Operand assigned_to(Body& body, Operand value, const Type* type);

// Whether `interface` holds, or if that is an interface implements, `type`.
ir::Test type_test(Body& body, const Operand& interface, const Type* type);
// Of an interface that has passed that test.
Operand dynamic_value(Body& body, const Operand& interface, const Type* type);

Operand type_assertion(Body& body, ExpressionId id, const syntax::TypeAssertion& assertion);
// With its second value.
Operands try_type_assertion(Body& body, const syntax::TypeAssertion& assertion);

}  // namespace minigo::lower
