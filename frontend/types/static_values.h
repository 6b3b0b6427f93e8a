#pragma once

#include "frontend/types/info.h"

namespace minigo::types {

// Whether `expression` is made of constants, functions, addresses and literals alone, so that it
// cannot depend on when it is evaluated.
bool is_static(const FileInfo& info, syntax::ExpressionId expression);

}  // namespace minigo::types
