// The C++ function for each Operation.
#pragma once

#include "vm/operations/binding.h"

namespace minigo::vm {

extern const OperationTable kOperationTable;

}  // namespace minigo::vm
