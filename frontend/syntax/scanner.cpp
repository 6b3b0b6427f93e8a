// Makes the parser's tokens from the lexer's: validates each, and inserts semicolons.
#include <fmt/core.h>

#include <algorithm>

#include "frontend/syntax/characters.h"
#include "frontend/syntax/literals.h"
#include "frontend/syntax/parser.h"
#include "frontend/syntax/tokens.h"

namespace minigo::syntax {

using enum TokenKind;

int nesting_change(TokenKind kind) {
  if (kind == LeftParenthesis || kind == LeftBracket || kind == LeftBrace) return 1;
  if (kind == RightParenthesis || kind == RightBracket || kind == RightBrace) return -1;
  return 0;
}

namespace {

bool can_end_statement(TokenKind kind) {
  return kind == Name || kind == Number || kind == Rune || kind == String ||
         kind == TokenKind::Return || kind == Break || kind == Continue || kind == Fallthrough ||
         kind == Increment || kind == Decrement || nesting_change(kind) < 0;
}

class Scanner {
 public:
  explicit Scanner(std::string_view source) { list_.source = source; }

  TokenList scan() && {
    run_lexer(list_.source, [&](const Token& token) { return take(token); });
    if (!list_.error) {
      const Position end{static_cast<uint32_t>(list_.source.size())};
      end_line(end);
      list_.tokens.push_back({End, end});
    }
    return std::move(list_);
  }

 private:
  bool take(Token token) {
    if (token.kind == Newline) {
      end_line(token.position);
      return true;
    }
    if (token.kind == Comment) {
      if (list_.text(token).find('\n') != std::string_view::npos) end_line(token.position);
      list_.comments.push_back(token);
      return true;
    }
    try {
      validate(token);
    } catch (SyntaxError& error) {
      list_.error = std::move(error);
      token.kind = Invalid;
    }
    list_.tokens.push_back(token);
    return !list_.error;
  }

  void end_line(Position position) {
    if (!list_.tokens.empty() && can_end_statement(list_.tokens.back().kind)) {
      list_.tokens.push_back({Semicolon, position});
    }
  }

  void validate(const Token& token) {
    const std::string_view text = list_.text(token);
    const Position position = token.position;
    const bool ends_source = token.end() == list_.source.size();
    if (token.kind == Name) check_name(text, position);
    if (token.kind == Number) classify_number(text, position);
    if (token.kind == Rune) decode_rune(text, position, ends_source);
    if (token.kind == String) decode_string(text, position, ends_source);
    if (token.kind == UnterminatedComment) {
      throw SyntaxError{position, "comment not terminated", true};
    }
    if (token.kind == Invalid) {
      throw SyntaxError{position, "invalid character " + describe_character(text.front())};
    }
    depth_ += nesting_change(token.kind);
    if (depth_ > kMaxBracketDepth) {
      throw SyntaxError{position, fmt::format("brackets are nested too deeply (the limit is {})",
                                              kMaxBracketDepth)};
    }
  }

  TokenList list_;
  int depth_ = 0;
};

// Whether `func` is followed by a name, or by a receiver, a name and a list.
bool declares_function(const Token* token, const Token* last) {
  if (++token == last || token->kind != LeftParenthesis) return token->kind == Name;
  for (int depth = 1; depth > 0 && token != last;) depth += nesting_change((++token)->kind);
  return last - token > 2 && token[1].kind == Name && token[2].kind == LeftParenthesis;
}

}  // namespace

uint32_t start_of_code(std::string_view source) {
  const size_t start = source.starts_with(kByteOrderMark) ? kByteOrderMark.size() : 0;
  if (!source.substr(start).starts_with("#!")) return start;
  return std::min(source.find('\n'), source.size());
}

TokenList scan(std::string_view source) { return Scanner(source).scan(); }

void mark_function_declarations(TokenList& list) {
  int depth = 0;
  bool starts_item = true;
  for (Token& token : list.tokens) {
    if (starts_item && token.kind == Func && declares_function(&token, &list.tokens.back())) {
      token.kind = DeclaringFunc;
    }
    depth += nesting_change(token.kind);
    starts_item = depth == 0 && token.kind == Semicolon;
  }
}

}  // namespace minigo::syntax
