// How the rules of GoParser.g4 matched the tokens, in a form that needs none of ANTLR's headers.
//
// The nodes lie in one array, each rule before its children. If the parser stopped at a fault, the
// rules that it was inside never end, and a Cursor that reads that far throws the fault. The AST
// builder thus reads as much as was parsed, and whichever fault comes first in the source wins,
// the grammar's or its own.
#pragma once

#include <cassert>
#include <cstdint>
#include <limits>
#include <optional>
#include <vector>

#include "frontend/syntax/syntax_error.h"
#include "frontend/syntax/tokens.h"
#include "grammar/symbols.h"

namespace minigo::syntax {

using grammar::Rule;

struct ParseNode {
  static constexpr uint32_t kUnfinished = std::numeric_limits<uint32_t>::max();

  std::optional<Rule> rule;  // None for a token.
  uint32_t token = 0;        // The index of its first token.
  uint32_t end = 0;          // The index of the node after its last descendant, or kUnfinished.
};

struct ParseTree {
  const TokenList& list;
  std::vector<ParseNode> nodes;
  uint32_t tokens_read = 0;
  std::optional<SyntaxError> error;
};

// `start` is SourceFile or ReplInput.
ParseTree recognize(const TokenList& list, Rule start);

// Says, as Go would, what is wrong with the token at which an unfinished tree stops.
SyntaxError explain_failure(const ParseTree& tree);

// The syntax error for a token that the loose grammar accepted, but that Go does not allow there.
SyntaxError explain_refusal(const ParseTree& tree, const Token& token);

// Reads the children of one rule, in order.
class Cursor {
 public:
  explicit Cursor(const ParseTree& tree, uint32_t node = 0)
      : tree_(&tree), node_(node), next_(node + 1) {}

  Rule rule() const { return *tree_->nodes[node_].rule; }

  bool done() const { return peek() == nullptr; }
  bool at(Rule rule) const { return !done() && peek()->rule == rule; }
  bool at_token() const { return !done() && !peek()->rule; }
  bool at(TokenKind kind) const { return at_token() && upcoming().kind == kind; }

  // The next token of the source, whichever rule it belongs to, and the one before it.
  const Token& upcoming() const {
    const bool is_parsed = next_ < tree_->nodes.size();
    return tree_->list.tokens[is_parsed ? tree_->nodes[next_].token : tree_->tokens_read];
  }
  const Token& previous() const { return (&upcoming())[-1]; }

  // Passes the next child, which is a token.
  const Token& take() {
    const ParseNode* child = peek();
    assert(child != nullptr && !child->rule);
    ++next_;
    return tree_->list.tokens[child->token];
  }
  bool accept(TokenKind kind) {
    if (!at(kind)) return false;
    ++next_;
    return true;
  }
  // Passes the next child, which is a rule, and returns a cursor over its children.
  Cursor enter() {
    const ParseNode* child = peek();
    assert(child != nullptr && child->rule);
    const Cursor inner(*tree_, next_);
    next_ = child->end == ParseNode::kUnfinished ? tree_->nodes.size() : child->end;
    return inner;
  }

 private:
  const ParseNode* peek() const {
    if (next_ == tree_->nodes[node_].end) return nullptr;
    if (next_ == tree_->nodes.size()) throw SyntaxError(*tree_->error);
    return &tree_->nodes[next_];
  }

  const ParseTree* tree_;
  uint32_t node_;
  uint32_t next_;
};

}  // namespace minigo::syntax
