#pragma once

#include <string_view>

namespace minigo::stdlib {

// The bytecode::NativeResolver of the standard library. It returns a vm::NativeFunction, or null.
const void* find_native(std::string_view package, std::string_view name);

}  // namespace minigo::stdlib
