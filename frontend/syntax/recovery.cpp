// Finds a file's later syntax errors. The parser stops at the first, so the text around that is
// blanked out and the file is parsed again. What is blanked must leave the rest as valid as it was:
// the line, if it is a whole statement, and otherwise the whole top-level declaration.
#include <algorithm>
#include <string>

#include "frontend/syntax/parser.h"
#include "frontend/syntax/tokens.h"

namespace minigo::syntax {
namespace {

constexpr int kMostSyntaxErrors = 10;

struct Extent {
  size_t start = 0, end = 0;
};

Extent line_at(std::string_view source, uint32_t number) {
  size_t start = 0;
  while (--number > 0) start = source.find('\n', start) + 1;
  return {start, std::min(source.find('\n', start), source.size())};
}

// Nothing but a top-level declaration has such a keyword at the very start of a line, as a rule.
bool starts_declaration(std::string_view source, const Token& token) {
  using enum TokenKind;
  return token.position.offset > 0 && source[token.position.offset - 1] == '\n' &&
         (token.kind == Func || token.kind == Var || token.kind == Const || token.kind == Type);
}

// It follows a statement or an opening brace, closes the brackets that it opens, and ends a
// statement. A line that starts a clause may be what makes its neighbours valid.
bool is_whole_statement(const TokenList& list, Extent line) {
  using enum TokenKind;
  const auto offset = [](const Token& token) { return token.position.offset; };
  const auto first = std::ranges::lower_bound(list.tokens, line.start, {}, offset);
  const auto end = std::ranges::upper_bound(list.tokens, line.end, {}, offset);
  if (first == list.tokens.begin() || first == end || end[-1].kind != Semicolon ||
      (first[-1].kind != Semicolon && first[-1].kind != LeftBrace)) {
    return false;
  }
  if (starts_declaration(list.source, *first)) return false;
  int depth = 0;
  for (auto token = list.tokens.begin(); token != first; ++token) {
    depth += nesting_change(token->kind);
  }
  const int outer_depth = depth;
  for (auto token = first; token != end; ++token) {
    depth += nesting_change(token->kind);
    if (depth < outer_depth || token->kind == Case || token->kind == Default ||
        token->end() > line.end)
      return false;
  }
  return depth == outer_depth && depth > 0;
}

// From the last declaration that starts outside all brackets, to the next that starts a line.
Extent declaration_at(std::string_view source, size_t offset) {
  Extent extent{source.size(), source.size()};
  int depth = 0;
  run_lexer(source, [&](const Token& token) {
    const size_t at = token.position.offset;
    if (starts_declaration(source, token)) {
      if (at > offset) extent.end = at;
      if (at <= offset && depth == 0) extent.start = at;
    }
    depth += nesting_change(token.kind);
    return extent.end == source.size();
  });
  return extent;
}

}  // namespace

void report_later_errors(std::string_view name, std::string_view source, Diagnostics& diagnostics) {
  std::string rest(source);
  for (int count = 0; count < kMostSyntaxErrors; ++count) {
    Diagnostics found;
    if (parse_file(name, rest, found)) return;
    const Diagnostic error = found.sorted().front();
    if (count > 0) parse_file(name, rest, diagnostics);
    if (error.line == 0 || !error.message.starts_with("syntax error")) return;
    const Extent line = line_at(rest, error.line);
    const Extent blanked = is_whole_statement(scan(rest), line)
                               ? line
                               : declaration_at(rest, line.start + error.column - 1);
    if (blanked.start >= blanked.end) return;
    for (size_t i = blanked.start; i < blanked.end; ++i) rest[i] = rest[i] == '\n' ? '\n' : ' ';
  }
}

}  // namespace minigo::syntax
