// Go's operators and conversions, on the debugger's values. Each throws Error where Go would refuse
// the operands or would panic.
#pragma once

#include "frontend/syntax/nodes.h"
#include "runtime/types/type_table.h"
#include "tools/debug/value.h"

namespace minigo::tools::debug {

// Not &&, ||, or the unary * and &.
Value apply_binary(syntax::Operator operation, Value x, Value y);
Value apply_unary(syntax::Operator operation, const Value& x);

// What an assignment to a variable of `type` would make of `value`.
Value assigned(const Value& value, const Type* type, const runtime::TypeTable& types);
// To a boolean, numeric or string type.
Value converted(const Value& value, const Type* type);

bool truth_of(const Value& value);
int64_t integer_of(const Value& value);

}  // namespace minigo::tools::debug
