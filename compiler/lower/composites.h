// Composite literals. A split value is put together from its members. Any other is built where it
// will stay, and if it is made only of constants, is copied there from an image.
#pragma once

#include "compiler/lower/body.h"

namespace minigo::lower {

Operand composite_literal(Body& body, ExpressionId id);

// &T{…}, where the literal's own type is `type`.
Value new_composite(Body& body, ExpressionId id, const Type* type);

// A new slice that holds `elements`, or nil if there are none.
Operand slice_of(Body& body, const Type* type, std::span<const Operand> elements);

// If `value` makes a channel or something with a lock, reports are to know that by `name`.
void give_name(Body& body, ExpressionId value, ExpressionId name);

}  // namespace minigo::lower
