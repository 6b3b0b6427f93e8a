// Go's compiler sees only a summary of an imported package: its exported declarations, and what
// those lead to. So it calls some unexported names "not exported", and the rest "undefined".
#pragma once

#include "frontend/types/object.h"

namespace minigo::types {

// Whether an exported declaration leads to this package-level object, through types, methods and
// the bodies of generic functions. It has all of those declarations checked.
bool is_reached_from_exports(const Object* object);

}  // namespace minigo::types
