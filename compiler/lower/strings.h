// Joining, comparing and converting strings.
#pragma once

#include "compiler/lower/body.h"

namespace minigo::lower {

// A whole chain of + makes one new string.
Operand concatenation(Body& body, ExpressionId sum);
Operand concatenate(Body& body, const Operands& pieces, const Type* type);

// As `evaluate`, for a value that is looked at and not kept. string(bytes) then needs no copy.
Operand borrow_string(Body& body, ExpressionId id);

void require_equal_strings(Body& body, const Operand& left, const Operand& right,
                           BlockId otherwise);

// From a slice or an integer, and to a slice.
Operand to_string(Body& body, const Operand& value, const Type* type);
Operand from_string(Body& body, const Operand& string, const Type* type);

// Room for a small result of an Operation, in case that turns out not to escape.
Value new_buffer(Body& body);

}  // namespace minigo::lower
