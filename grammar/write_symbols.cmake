# Copies the token and rule numbers out of the generated GoParser.h into symbols.h. With that, the
# AST builder need not include ANTLR's headers, which are slow to compile.
file(READ GoParser.h parser)
string(REGEX MATCHALL "enum {[^}]*}" enums "${parser}")
list(GET enums 0 tokens)
list(GET enums 1 rules)
string(REPLACE "enum {" "enum class TokenKind : uint8_t {\n    End = 0," tokens "${tokens}")
string(REPLACE "enum {" "enum class Rule : uint8_t {" rules "${rules}")
string(REGEX REPLACE " Rule([A-Z])" " \\1" rules "${rules}")
file(CONFIGURE OUTPUT symbols.h CONTENT [[
// Generated from GoLexer.g4 and GoParser.g4.
#pragma once

#include <cstdint>

namespace minigo::grammar {

@tokens@;

@rules@;

}  // namespace minigo::grammar
]])
