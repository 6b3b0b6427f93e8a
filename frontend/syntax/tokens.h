// Source text as tokens, with Go's semicolons inserted.
#pragma once

#include <cstdint>
#include <functional>
#include <optional>
#include <string>
#include <string_view>
#include <vector>

#include "frontend/syntax/position.h"
#include "frontend/syntax/syntax_error.h"
#include "grammar/symbols.h"

namespace minigo::syntax {

using grammar::TokenKind;

struct Token {
  TokenKind kind{};
  Position position;
  uint32_t length = 0;  // 0 for an inserted semicolon.

  uint32_t end() const { return position.offset + length; }
};

// 1 for a bracket of any kind that opens, -1 for one that closes, and otherwise 0.
int nesting_change(TokenKind kind);

struct TokenList {
  std::string_view source;
  // The last is End, or Invalid if there is an `error`. No rule takes an Invalid token, so the
  // parser stops there, unless it meets a fault of its own first.
  std::vector<Token> tokens;
  std::vector<Token> comments;
  std::optional<SyntaxError> error;

  std::string_view text(const Token& token) const {
    return source.substr(token.position.offset, token.length);
  }
  // "syntax error: unexpected TOKEN" and then `context`, such as ", expected type".
  SyntaxError unexpected(const Token& token, std::string_view context) const;
  // "syntax error: MESSAGE", at the token.
  SyntaxError error_at(const Token& token, std::string_view message) const;
};

// Where the tokens start: past a byte-order mark, and past a `#!` line.
uint32_t start_of_code(std::string_view source);

// Hands each raw token of GoLexer.g4 to `take`, until that returns false or the source ends.
void run_lexer(std::string_view source, const std::function<bool(const Token&)>& take);

TokenList scan(std::string_view source);

// Turns each `func` that starts a declaration, not an expression, into DeclaringFunc.
void mark_function_declarations(TokenList& list);

}  // namespace minigo::syntax
