#include "frontend/packages/basic_blocks.h"

#include <algorithm>
#include <optional>
#include <span>

#include "frontend/syntax/tokens.h"
#include "frontend/syntax/walk.h"

namespace minigo::packages {
namespace {

using syntax::ExpressionId;
using syntax::StatementId;

// Where statements start and end. The tree knows only the former, so the tokens tell the rest.
class StatementExtents {
 public:
  explicit StatementExtents(const syntax::File& file)
      : file_(file), tokens_(syntax::scan(file.source()).tokens) {}

  uint32_t start_of(StatementId id) const { return file_.start_of(id).offset; }

  uint32_t end_of(StatementId id) const {
    return std::visit(
        [&]<typename Node>(const Node& node) {
          if constexpr (std::is_same_v<Node, syntax::If>) {
            return end_of(node.otherwise != StatementId::None ? node.otherwise : node.then);
          } else if constexpr (std::is_same_v<Node, syntax::Labeled>) {
            return end_of(node.statement);
          } else if constexpr (requires { node.right_brace; }) {
            return node.right_brace.offset + 1;
          } else if constexpr (requires { node.colon; }) {
            return node.body.empty() ? node.colon.offset + 1 : end_of(file_[node.body].back());
          } else if constexpr (requires { node.body; }) {
            return end_of(node.body);
          } else {
            return end_of_simple(start_of(id));
          }
        },
        file_[id].node);
  }

  // The brace that opens a statement's first block. Nothing for a statement that has none.
  std::optional<uint32_t> opening_brace(StatementId id) const {
    return std::visit(
        [&]<typename Node>(const Node& node) -> std::optional<uint32_t> {
          if constexpr (std::is_same_v<Node, syntax::Block>) return start_of(id);
          if constexpr (std::is_same_v<Node, syntax::If>) return start_of(node.then);
          if constexpr (std::is_same_v<Node, syntax::Labeled>) return opening_brace(node.statement);
          if constexpr (requires { start_of(node.body); }) return start_of(node.body);
          if constexpr (requires { node.clauses; }) {
            const uint32_t inside = node.clauses.empty() ? node.right_brace.offset
                                                         : start_of(file_[node.clauses].front());
            return token_from(inside)[-1].position.offset;
          }
          return std::nullopt;
        },
        file_[id].node);
  }

  uint32_t end_of_token_from(uint32_t offset) const { return token_from(offset)->end(); }

 private:
  std::vector<syntax::Token>::const_iterator token_from(uint32_t offset) const {
    return std::ranges::lower_bound(tokens_, syntax::Position{offset}, {},
                                    &syntax::Token::position);
  }

  uint32_t end_of_simple(uint32_t start) const {
    uint32_t end = start;
    int depth = 0;
    for (auto token = token_from(start); token != tokens_.end(); ++token) {
      depth += syntax::nesting_change(token->kind);
      if (depth < 0 || (depth == 0 && token->kind == syntax::TokenKind::Semicolon)) break;
      end = token->end();
    }
    return end;
  }

  const syntax::File& file_;
  const std::vector<syntax::Token> tokens_;
};

class BlockFinder {
 public:
  explicit BlockFinder(const syntax::File& file) : file_(file), extents_(file) {}

  void visit(syntax::DeclarationId id) {
    const auto* function = file_.get_if<syntax::FunctionDeclaration>(id);
    if (function != nullptr && file_.name_of(function->name) == "_") return;
    if (file_.get_if<syntax::ConstantDeclaration>(id) == nullptr) visit_children(id);
  }

  FileBlocks found;

 private:
  template <typename Id>
  void visit_children(Id id) {
    for_each_child(file_, id, [&](auto child) { visit(child); });
  }

  void visit(ExpressionId id) {
    if (file_.get_if<syntax::ArrayType>(id) != nullptr) return;  // Its length must stay constant.
    const auto* binary = file_.get_if<syntax::Binary>(id);
    if (binary != nullptr && (binary->operation == syntax::Operator::LogicalAnd ||
                              binary->operation == syntax::Operator::LogicalOr)) {
      found.short_circuits.push_back(id);
    }
    visit_children(id);
  }

  void visit(StatementId id) {
    if (const auto* group = file_.get_if<syntax::DeclarationStatement>(id)) {
      for (const syntax::DeclarationId each : file_[group->declarations]) visit(each);
      return;
    }
    if (const auto* branch = file_.get_if<syntax::If>(id)) return visit_if(id, *branch);
    if (file_.get_if<syntax::Block>(id) != nullptr) divide_block(id, extents_.start_of(id));
    std::visit(
        [&](const auto& node) {
          if constexpr (requires { node.clauses; }) {
            for (const StatementId clause : file_[node.clauses]) divide_clause(clause);
          }
        },
        file_[id].node);
    visit_children(id);
  }

  // What follows `else` counts from the end of that word.
  void visit_if(StatementId id, const syntax::If& branch) {
    for_each_child(file_, id, [&]<typename Id>(Id child) {
      if constexpr (std::is_same_v<Id, StatementId>) {
        if (child == branch.otherwise) return;
      }
      visit(child);
    });
    if (branch.otherwise == StatementId::None) return;
    const uint32_t start = extents_.end_of_token_from(extents_.end_of(branch.then));
    if (file_.get_if<syntax::Block>(branch.otherwise) != nullptr) {
      divide_block(branch.otherwise, start);
      return visit_children(branch.otherwise);
    }
    const uint32_t end = extents_.end_of(branch.otherwise);
    found.braces.insert(found.braces.end(), {{start, "{"}, {end, "}"}});
    divide({&branch.otherwise, 1}, {start, end, 0, start}, false);
    visit(branch.otherwise);
  }

  void divide_block(StatementId id, uint32_t start) {
    const auto statements = file_[file_.get<syntax::Block>(id).statements];
    divide(
        statements,
        {statements.empty() ? start + 1 : start, extents_.end_of(id), 0, extents_.start_of(id) + 1},
        true);
  }

  void divide_clause(StatementId id) {
    std::visit(
        [&](const auto& clause) {
          if constexpr (requires { clause.colon; }) {
            const uint32_t start = clause.colon.offset + 1;
            divide(file_[clause.body], {start, extents_.end_of(id), 0, start}, false);
          }
        },
        file_[id].node);
  }

  // `whole` spans the list. If nothing divides a list in braces, its block takes in both braces.
  void divide(std::span<const StatementId> statements, const BasicBlock& whole, bool has_braces) {
    BasicBlock block = whole;
    bool is_divided = false;
    const auto finish = [&](uint32_t end) {
      block.end = end;
      if (block.start != end) found.blocks.push_back(block);
      block.statement_count = 0;
      is_divided = true;
    };
    const auto add = [&](StatementId id) {
      if (is_divided && block.statement_count == 0)
        block.start = block.entry = extents_.start_of(id);
      ++block.statement_count;
    };
    for (StatementId id : statements) {
      // A goto may come to a label, so a block starts there, unless the label must stay on a loop.
      for (; is_target_of_goto(id); id = file_.get<syntax::Labeled>(id).statement) {
        add(id);
        finish(extents_.start_of(id));
      }
      add(id);
      if (const std::optional<uint32_t> end = where_flow_may_leave(id)) finish(*end);
    }
    if (statements.empty() || (has_braces && !is_divided)) {
      found.blocks.push_back(block);
    } else if (block.statement_count > 0) {
      finish(extents_.end_of(statements.back()));
    }
  }

  bool is_target_of_goto(StatementId id) const {
    const auto* labeled = file_.get_if<syntax::Labeled>(id);
    if (labeled == nullptr) return false;
    return std::visit(
        []<typename Node>(const Node& node) {
          return !std::is_same_v<Node, syntax::For> && !std::is_same_v<Node, syntax::ForRange> &&
                 !requires {
            node.clauses;
          };
        },
        file_[labeled->statement].node);
  }

  // Where the block that a statement is in must end. Nothing if it can go on.
  std::optional<uint32_t> where_flow_may_leave(StatementId id) const {
    const std::optional<uint32_t> brace = extents_.opening_brace(id);
    if (const auto literal = first_function_body(id, brace.value_or(UINT32_MAX))) return literal;
    if (brace) return brace;
    const auto* statement = file_.get_if<syntax::ExpressionStatement>(id);
    const auto* call = statement ? file_.get_if<syntax::Call>(statement->expression) : nullptr;
    const bool panics = call != nullptr && file_.name_of(call->function) == "panic";
    if (!panics && file_.get_if<syntax::Branch>(id) == nullptr) return std::nullopt;
    return extents_.end_of(id);
  }

  // The opening brace of the first function literal under a node, of those before `limit`.
  template <typename Id>
  std::optional<uint32_t> first_function_body(Id id, uint32_t limit) const {
    if (file_[id].position.offset >= limit) return std::nullopt;
    if constexpr (std::is_same_v<Id, ExpressionId>) {
      const auto* literal = file_.get_if<syntax::FunctionLiteral>(id);
      if (literal != nullptr) return extents_.start_of(literal->body);
    }
    std::optional<uint32_t> first;
    for_each_child(file_, id, [&](auto child) {
      if (!first) first = first_function_body(child, limit);
    });
    return first;
  }

  const syntax::File& file_;
  const StatementExtents extents_;
};

}  // namespace

FileBlocks find_basic_blocks(const syntax::File& file) {
  BlockFinder finder(file);
  for (const syntax::DeclarationId id : file.declarations()) finder.visit(id);
  return std::move(finder.found);
}

}  // namespace minigo::packages
