// Constants, rounded to their types. In a generic function that can be done only now.
#pragma once

#include "compiler/lower/body.h"

namespace minigo::lower {

// As an IR Integer holds it. Also of a bool.
int64_t integer_bits(const types::ConstantValue& value);

Operand constant(Body& body, const types::ConstantValue& value, const Type* type);
Operand constant_string(Body& body, std::string_view text);
Operand constant_int(Body& body, int64_t value);

// Writes a constant of a basic type as memory holds it.
void encode(Body& body, const types::ConstantValue& value, const Type* type, std::byte* memory);

// The address of a copy in static memory, if the value is split and all of it is constant.
std::optional<Value> static_copy(Body& body, const Operand& value);

}  // namespace minigo::lower
