#include "frontend/syntax/comments.h"

#include <fmt/core.h>

#include <algorithm>
#include <charconv>

#include "base/text/words.h"
#include "frontend/syntax/parser.h"

namespace minigo::syntax {
namespace {

constexpr uint32_t kMaxLineOrColumn = 1 << 30;

size_t newlines_between(const TokenList& list, uint32_t start, uint32_t end) {
  return std::ranges::count(list.source.substr(start, end - start), '\n');
}

// Cuts `:123` from the end of `text`, if it is there.
std::optional<uint32_t> cut_number(std::string_view& text) {
  const size_t colon = text.rfind(':');
  if (colon == text.npos) return std::nullopt;
  uint32_t number = 0;
  const char* end = text.data() + text.size();
  const auto result = std::from_chars(text.data() + colon + 1, end, number);
  if (result.ec != std::errc() || result.ptr != end) return std::nullopt;
  text = text.substr(0, colon);
  return number;
}

// `text` is `file:line` or `file:line:column`, and a part of the source.
void add_line_directive(const TokenList& list, std::string_view text, Position from,
                        std::string_view file_name, FileStorage& storage) {
  const std::string_view whole = text;
  const auto reject = [&](std::string_view what, size_t colon) {
    const std::string_view number = whole.substr(colon + 1, whole.find(':', colon + 1) - colon - 1);
    throw SyntaxError{{static_cast<uint32_t>(number.data() - list.source.data())},
                      fmt::format("invalid {} number: {}", what, number)};
  };
  const auto in_range = [](uint32_t number) { return number > 0 && number <= kMaxLineOrColumn; };

  const std::optional<uint32_t> last = cut_number(text);
  if (!last) reject("line", whole.rfind(':'));
  LineDirective directive{from, {}, *last};
  if (const std::optional<uint32_t> line = cut_number(text)) {
    if (!in_range(*last)) reject("column", whole.rfind(':'));
    directive.line = *line;
    directive.column = *last;
  }
  if (!in_range(directive.line)) reject("line", text.size());

  if (text.empty() && directive.column != 0) {
    const auto& earlier = storage.line_directives;
    directive.file_name = earlier.empty() ? storage.root.name : earlier.back().file_name;
  } else if (text.empty() || text.starts_with('/')) {
    directive.file_name = storage.add_text(text);
  } else {
    const std::string_view folder = file_name.substr(0, file_name.rfind('/') + 1);
    directive.file_name = storage.add_text(fmt::format("{}{}", folder, text));
  }
  storage.line_directives.push_back(directive);
}

bool starts_its_line(std::string_view source, uint32_t offset) {
  std::string_view before = source.substr(0, offset);
  before = before.substr(0, before.find_last_not_of(" \t") + 1);
  return before.empty() || before.ends_with('\n') || before == "\xEF\xBB\xBF";
}

void attach_directives(const TokenList& list, FileStorage& storage) {
  const auto count_before = [&](uint32_t offset) {
    const auto& all = storage.directives;
    const auto end = std::ranges::lower_bound(all, Position{offset}, {}, &Directive::position);
    return static_cast<uint32_t>(end - all.begin());
  };
  const DeclarationList top_level = storage.root.declarations;
  for (const DeclarationId id :
       std::span(storage.declaration_lists).subspan(top_level.start, top_level.count)) {
    Declaration& declaration = storage.declarations[index_of(id)];
    auto start = std::ranges::lower_bound(list.tokens, declaration.position, {}, &Token::position);
    if (start[-1].position.offset == declaration.source.offset) --start;  // To its keyword.
    const uint32_t first = count_before(start[-1].end());
    declaration.directives = {first, count_before(declaration.position.offset) - first};
  }
}

}  // namespace

Text doc_above(const TokenList& list, const Token& token) {
  const Token* previous = &token == list.tokens.data() ? nullptr : &token - 1;
  const auto last = std::ranges::lower_bound(list.comments, token.position, {}, &Token::position);
  auto first = last;
  for (uint32_t start = token.position.offset; first != list.comments.begin(); --first) {
    const Token& comment = first[-1];
    if (previous != nullptr &&
        (comment.position <= previous->position ||
         newlines_between(list, previous->end(), comment.position.offset) == 0)) {
      break;
    }
    if (newlines_between(list, comment.end(), start) > 1) break;
    start = comment.position.offset;
  }
  if (first == last) return {};
  return {first->position.offset, last[-1].end() - first->position.offset};
}

void read_line_directives(const TokenList& list, std::string_view file_name, FileStorage& storage) {
  for (const Token& comment : list.comments) {
    std::string_view text = list.text(comment);
    if (!text.substr(2).starts_with("line ") || text.find(':') == text.npos) continue;
    text.remove_prefix(std::string_view("//line ").size());
    const uint32_t start = comment.position.offset;
    if (list.source[start + 1] == '*') {
      add_line_directive(list, text.substr(0, text.size() - 2), {comment.end()}, file_name,
                         storage);
    } else if ((start == 0 || list.source[start - 1] == '\n') &&
               comment.end() < list.source.size()) {
      if (text.ends_with('\r')) text.remove_suffix(1);
      add_line_directive(list, text, {comment.end() + 1}, file_name, storage);
    }
  }
}

void read_directives(const TokenList& list, FileStorage& storage) {
  const auto as_text = [&](std::string_view part) {
    return Text{static_cast<uint32_t>(part.data() - list.source.data()),
                static_cast<uint32_t>(part.size())};
  };
  for (const Token& comment : list.comments) {
    const std::string_view text = list.text(comment);
    if (!text.starts_with("//go:") && !text.starts_with("//minigo:")) continue;
    if (!starts_its_line(list.source, comment.position.offset)) {
      if (text.starts_with("//go:")) storage.directives.push_back({comment.position});
      continue;
    }
    const size_t name_end = std::min(text.find_first_of(base::kBlanks), text.size());
    const std::string_view arguments = base::trim(text.substr(name_end));
    storage.directives.push_back({comment.position, as_text(text.substr(2, name_end - 2)),
                                  arguments.empty() ? Text{} : as_text(arguments)});
  }
  if (!storage.directives.empty()) attach_directives(list, storage);
}

std::string_view find_build_constraint(std::string_view source) {
  static constexpr std::string_view kMarker = "//go:build";
  std::string_view constraint;
  run_lexer(source, [&](const Token& token) {
    const std::string_view text = source.substr(token.position.offset, token.length);
    if (text.starts_with(kMarker) && text.find_first_of(base::kBlanks) == kMarker.size()) {
      constraint = base::trim(text.substr(kMarker.size()));
      return false;
    }
    return token.kind == TokenKind::Comment || token.kind == TokenKind::Newline;
  });
  return constraint;
}

}  // namespace minigo::syntax
