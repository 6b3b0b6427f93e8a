// From `x.m` to the method's code and its receiver.
#pragma once

#include "compiler/lower/calls.h"
#include "compiler/lower/places.h"

namespace minigo::lower {

compiler::MethodPath method_path(Body& body, ExpressionId selector);

// Follows the embedded fields, then takes an address or follows a pointer as the method requires.
Callee method_callee(Body& body, const Place& operand, const compiler::MethodPath& method);

// For a call of `x.m`.
Callee selected_method(Body& body, ExpressionId selector);

// A closure that holds the receiver as it is now.
Operand method_value(Body& body, ExpressionId selector);

}  // namespace minigo::lower
