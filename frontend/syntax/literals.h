// Reads the literals that the lexer matched loosely. A malformed one throws SyntaxError.
// `position` is where the spelling starts.
#pragma once

#include <string>
#include <string_view>

#include "frontend/syntax/nodes.h"

namespace minigo::syntax {

LiteralKind classify_number(std::string_view spelling, Position position);
char32_t decode_rune(std::string_view spelling, Position position, bool ends_source);
std::string decode_string(std::string_view spelling, Position position, bool ends_source);

}  // namespace minigo::syntax
