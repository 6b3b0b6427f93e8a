// The arithmetic operators. The IR's integers have 64 bits, so a narrower result is extended again.
#pragma once

#include "compiler/lower/body.h"

namespace minigo::lower {

// The right operand of `operation`. The count of a shift may be a constant that no type holds.
Operand right_operand(Body& body, Operator operation, ExpressionId id);

Operand arithmetic(Body& body, Operator operation, const Operand& left, const Operand& right);
// +, -, ! or ^.
Operand unary_arithmetic(Body& body, Operator operation, Operand value);

}  // namespace minigo::lower
