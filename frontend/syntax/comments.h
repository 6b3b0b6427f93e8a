// The comments that mean something: documentation, //line and directives.
#pragma once

#include "frontend/syntax/file_storage.h"
#include "frontend/syntax/tokens.h"

namespace minigo::syntax {

// The run of comments on the lines right above `token`, which is one of `list.tokens`.
Text doc_above(const TokenList& list, const Token& token);

// Throws SyntaxError at a directive whose line or column is out of range.
void read_line_directives(const TokenList& list, std::string_view file_name, FileStorage& storage);

// Lists the directives, and gives each top-level declaration, which must be built, its own.
void read_directives(const TokenList& list, FileStorage& storage);

}  // namespace minigo::syntax
