// How %T and reflect spell a type that has no name of its own.
#pragma once

#include <string>

#include "runtime/types/type.h"

namespace minigo::runtime {

// Needs only the type's kind and parts, and their strings.
std::string spell(const Type& type);

}  // namespace minigo::runtime
