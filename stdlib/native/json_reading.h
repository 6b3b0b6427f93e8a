// Taking apart JSON text that JsonChecker has passed.
#pragma once

#include <cstddef>
#include <string_view>

#include "stdlib/native/text.h"

namespace minigo::stdlib {

// The length of the string literal, or of the value, that `text` begins with.
size_t json_string_length(std::string_view text);
size_t json_value_length(std::string_view text);

// The content of a string literal: a part of it if that will do, or else built in `spare`.
// Malformed UTF-8 and unpaired surrogates become U+FFFD.
std::string_view json_unquote(std::string_view literal, TextBuffer& spare);

}  // namespace minigo::stdlib
