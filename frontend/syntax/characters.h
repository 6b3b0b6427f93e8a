// Which characters Go source may hold, and which may make a name. Faults throw SyntaxError.
#pragma once

#include <cstddef>
#include <string>
#include <string_view>

#include "frontend/syntax/position.h"

namespace minigo::syntax {

inline constexpr std::string_view kByteOrderMark = "\xEF\xBB\xBF";

// As Go's %#U: "U+00E9 'é'", or only the number if the character does not print.
std::string describe_character(char32_t code);

// Source is UTF-8 with no NUL, and with no byte-order mark except at the start.
void check_encoding(std::string_view source);
void check_name(std::string_view name, Position position);

}  // namespace minigo::syntax
