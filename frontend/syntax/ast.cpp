#include "frontend/syntax/ast.h"

#include <fmt/core.h>

#include <algorithm>
#include <type_traits>

namespace minigo::syntax {
namespace {

struct OperatorInfo {
  std::string_view spelling;
  int precedence;
};

#define MINIGO_OPERATOR_AS_INFO(name, spelling, precedence) {spelling, precedence},
constexpr OperatorInfo kOperators[] = {MINIGO_OPERATORS(MINIGO_OPERATOR_AS_INFO)};

// The subexpression that an expression starts with, or None if it starts with a token of its own.
ExpressionId leftmost_child(const Expression& expression) {
  return std::visit(
      []<typename Node>(const Node& node) {
        if constexpr (std::is_same_v<Node, CompositeLiteral>) return node.type;
        if constexpr (std::is_same_v<Node, KeyValue>) return node.key;
        if constexpr (std::is_same_v<Node, Call>) return node.function;
        if constexpr (std::is_same_v<Node, Binary>) return node.left;
        if constexpr (!std::is_same_v<Node, Unary> && requires { node.operand; }) {
          return node.operand;
        }
        return ExpressionId::None;
      },
      expression.node);
}

ExpressionId leftmost_child(const File& file, const Statement& statement) {
  return std::visit(
      [&]<typename Node>(const Node& node) {
        if constexpr (std::is_same_v<Node, ExpressionStatement>) return node.expression;
        if constexpr (std::is_same_v<Node, Send>) return node.channel;
        if constexpr (std::is_same_v<Node, IncDec>) return node.operand;
        if constexpr (std::is_same_v<Node, Labeled>) return node.label;
        if constexpr (requires { node.left; }) return file[node.left].front();
        return ExpressionId::None;
      },
      statement.node);
}

}  // namespace

std::string_view spelling(Operator operation) {
  return kOperators[static_cast<size_t>(operation)].spelling;
}

int precedence(Operator operation) { return kOperators[static_cast<size_t>(operation)].precedence; }

FileStorage::FileStorage(std::string_view name, std::string_view text) {
  expressions.emplace_back();
  statements.emplace_back();
  declarations.emplace_back();
  source.assign(text.begin(), text.end());
  root.source = {0, static_cast<uint32_t>(text.size())};
  root.name = add_text(name);
  line_starts.push_back({0});
  for (size_t end = text.find('\n'); end != text.npos; end = text.find('\n', end + 1)) {
    line_starts.push_back({static_cast<uint32_t>(end + 1)});
  }
}

Text FileStorage::add_text(std::string_view text) {
  const Text added{static_cast<uint32_t>(source.size() + characters.size()),
                   static_cast<uint32_t>(text.size())};
  characters.insert(characters.end(), text.begin(), text.end());
  return added;
}

File::File(FileStorage storage) : contents_(std::make_shared<Contents>()) {
  contents_->outline = std::move(static_cast<FileOutline&>(storage));
  contents_->nodes = std::move(static_cast<FileNodes&>(storage));
  contents_->has_nodes = true;
}

const Directive* File::find_directive(DeclarationId id, std::string_view name) const {
  for (const Directive& directive : (*this)[(*this)[id].directives]) {
    if ((*this)[directive.name] == name) return &directive;
  }
  return nullptr;
}

ExpressionId File::unparenthesized(ExpressionId id) const {
  while (const auto* parenthesized = get_if<Parenthesized>(id)) id = parenthesized->inner;
  return id;
}

Position File::start_of(ExpressionId id) const {
  for (;;) {
    const ExpressionId child = leftmost_child((*this)[id]);
    if (child == ExpressionId::None) return (*this)[id].position;
    id = child;
  }
}

Position File::start_of(StatementId id) const {
  const ExpressionId child = leftmost_child(*this, (*this)[id]);
  return child == ExpressionId::None ? (*this)[id].position : start_of(child);
}

Location File::locate_physically(Position position) const {
  const auto& starts = nodes().line_starts;
  const auto next_line = std::upper_bound(starts.begin(), starts.end(), position);
  return {name(), static_cast<uint32_t>(next_line - starts.begin()),
          position.offset - next_line[-1].offset + 1};
}

Location File::locate(Position position) const {
  Location location = locate_physically(position);
  const auto& directives = nodes().line_directives;
  const auto next =
      std::partition_point(directives.begin(), directives.end(),
                           [&](const auto& each) { return each.position <= position; });
  if (next == directives.begin()) return location;

  const LineDirective& directive = next[-1];
  const Location origin = locate_physically(directive.position);
  if (directive.column == 0) {
    location.column = 0;
  } else if (location.line == origin.line) {
    location.column += directive.column - origin.column;
  }
  location.line += directive.line - origin.line;
  location.file_name = (*this)[directive.file_name];
  return location;
}

std::string_view File::line_text(uint32_t line) const {
  std::string_view text = source().substr(nodes().line_starts[line - 1].offset);
  text = text.substr(0, text.find('\n'));
  if (text.ends_with('\r')) text.remove_suffix(1);
  return text;
}

std::string to_string(const Location& location) {
  if (location.column == 0) return fmt::format("{}:{}", location.file_name, location.line);
  return fmt::format("{}:{}:{}", location.file_name, location.line, location.column);
}

}  // namespace minigo::syntax
