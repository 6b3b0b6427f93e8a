// At a prompt, `_` is the last value that was shown.
//
// Each statement that shows a value declares a new global variable of that name, and so of the
// right type. On the left of an assignment `_` still discards.
#pragma once

#include "frontend/types/info.h"

namespace minigo::types {

inline constexpr std::string_view kLastValueName = "_";

// Whether the prompt prints the expression's values. It does not for fmt's printing functions,
// whose count of bytes would only be noise.
bool has_values_to_show(const FileInfo& info, syntax::ExpressionId id);

// False for the blank name of a declaration.
bool is_last_value(const Object& object);

// The variable that takes the first value of a top-level statement. Null if there is none.
Variable* last_value_of(const Fragment& fragment, syntax::StatementId id);

}  // namespace minigo::types
