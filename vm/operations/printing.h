// How the runtime words a value without package fmt.
#pragma once

#include <string>

#include "runtime/types/values.h"

namespace minigo::vm {

// As an operand of the built-in print. An operand that is itself an interface arrives as a value
// of an interface type, which no other interface ever holds.
std::string format_printed(const runtime::Interface& value);

// As the value of a panic that nothing has recovered. It is not nil.
std::string format_panic_value(const runtime::Interface& value);

}  // namespace minigo::vm
