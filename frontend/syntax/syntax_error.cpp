// Words a syntax error as Go's compiler does, from the rules that enclose the offending token.
#include "frontend/syntax/syntax_error.h"

#include <fmt/core.h>

#include <algorithm>

#include "frontend/syntax/parse_tree.h"
#include "frontend/syntax/parser.h"

namespace minigo::syntax {
namespace {

using Kind = TokenKind;

bool is_at_end(const TokenList& list, const Token& token) {
  return token.position.offset == list.source.size();
}

std::string describe(const TokenList& list, const Token& token) {
  const std::string text(list.text(token));
  if (is_at_end(list, token)) return "EOF";
  if (text.empty()) return "newline";
  if (text == ";") return "semicolon";
  if (text == ",") return "comma";
  if (token.kind == Kind::Name) return "name " + text;
  if (token.kind == Kind::Number || token.kind == Kind::Rune || token.kind == Kind::String) {
    return "literal " + text;
  }
  return text.front() >= 'a' && text.front() <= 'z' ? "keyword " + text : text;
}

class Failure {
 public:
  explicit Failure(const ParseTree& tree)
      : tree_(tree), token_(tree.list.tokens[tree.tokens_read]) {
    for (uint32_t node = 0; node < tree.nodes.size(); ++node) {
      if (tree.nodes[node].end == ParseNode::kUnfinished) path_.push_back(node);
    }
    const auto end = static_cast<uint32_t>(tree.nodes.size());
    for (uint32_t child = path_.back() + 1; child < end; child = tree.nodes[child].end) {
      children_.push_back(child);
    }
  }

  SyntaxError explain() const {
    if (at(Kind::Define) && could_take_value()) return expected("=");
    switch (enclosing(0)) {
      case Rule::SourceFile:
        return in_source_file();
      case Rule::ReplInput:
        return after(Rule::ImportDeclaration) || after(Rule::FunctionDeclaration) ||
                       after(Rule::Statement)
                   ? unexpected(" at end of statement")
                   : expected("statement");
      case Rule::PackageClause:
        return children_.empty() ? plain("package statement must be first") : expected("name");
      case Rule::ImportDeclaration:
      case Rule::Declaration:
        return in_group();
      case Rule::ImportSpec:
        return bad_import_path();
      case Rule::FunctionDeclaration:
        return expected(after(Rule::Parameters) ? "name" : "name or (");
      case Rule::TypeParameters:
        return in_list("parameter list", "comma or ]", "name");
      case Rule::Parameters:
        return children_.empty() ? expected("(") : in_list("parameter list", "comma or )", ")");
      case Rule::TypeSpecBrackets:
        return in_type_spec_brackets();
      case Rule::Type:
        return in_type();
      case Rule::TypeArguments:
        return in_type_arguments();
      case Rule::Brackets:
        if (children_.size() == 2) return expected("]");
        return in_list("type argument list", "comma or ]", "expression");
      case Rule::ArrayType:
        if (at(Kind::Comma) && after(Rule::Expression))
          return plain("unexpected comma; expected ]");
        return expected(after(Kind::LeftBracket) ? "expression" : "]");
      case Rule::MapType:
        return expected(after(Kind::Map) ? "[" : "]");
      case Rule::StructType:
        if (after(Kind::Struct)) return expected("{");
        if (at(Kind::LeftParenthesis) && !after_item()) return parenthesized_field();
        if (after_item() && tree_.nodes[children_.back()].token + 1 == tree_.tokens_read)
          return expected("type");
        return in_list("struct type", "semicolon or newline or }", "field name or embedded type");
      case Rule::InterfaceType:
        if (after(Kind::Interface)) return expected("{");
        return in_list("interface type", "semicolon or newline or }", "~ term or type");
      case Rule::TypeName:
        if (at(Kind::LeftParenthesis) && children_.empty()) return parenthesized_field();
        return expected("name");
      case Rule::Block:
        if (!children_.empty()) return after_statements("}");
        return missing_brace(enclosing(1) == Rule::IfStatement ? "if" : "for");
      case Rule::ForStatement:
        if (!after(Kind::Semicolon)) return expected("semicolon or newline");
        return expected(at(Kind::LeftBrace) ? "for loop condition" : "expression");
      case Rule::SwitchStatement:
        if (after(Rule::Header)) return missing_brace("switch");
        return after_statements("case or default or }");
      case Rule::SelectStatement:
        if (after(Kind::Select)) return plain("missing { after select clause");
        return after_statements("case or default or }");
      case Rule::CaseClause:
      case Rule::CommClause:
        return expected(":");
      case Rule::Operand:
        return expected(children_.empty() ? "expression" : ")");
      case Rule::Selector:
        return expected(after(Kind::Dot)               ? "name or ("
                        : after(Kind::LeftParenthesis) ? "type"
                                                       : ")");
      case Rule::Index:
        return in_index();
      case Rule::Arguments:
        return in_list("argument list", "comma or )", "expression");
      case Rule::LiteralValue:
        return in_list("composite literal", "comma or }", "expression");
      case Rule::Element:
      case Rule::HeaderStatement:
        return expected("expression");
      case Rule::VarSpec:
        return expected("type");
      case Rule::IfStatement:
        return plain("else must be followed by if or statement block");
      case Rule::InterfaceElement:
        if (after(Kind::Dot)) return expected("name");
        return unexpected(" in interface type; possibly missing semicolon or newline or }");
      default:  // The other rules can only stop where they need a name.
        return expected("name");
    }
  }

 private:
  Rule enclosing(size_t level) const { return *tree_.nodes[path_[path_.size() - 1 - level]].rule; }
  bool at(Kind kind) const { return token_.kind == kind; }
  Kind previous() const { return tree_.tokens_read == 0 ? Kind::End : (&token_)[-1].kind; }
  Kind kind_of(uint32_t node) const { return tree_.list.tokens[tree_.nodes[node].token].kind; }
  // These ask what the innermost rule matched last.
  bool after(Rule rule) const {
    return !children_.empty() && tree_.nodes[children_.back()].rule == rule;
  }
  bool after_item() const { return !children_.empty() && tree_.nodes[children_.back()].rule; }
  bool after(Kind kind) const { return !children_.empty() && !after_item() && previous() == kind; }

  // Whether what has been read ends in a constant, variable or type that an = could follow.
  bool could_take_value() const {
    if (enclosing(0) == Rule::VarSpec) return true;
    if (enclosing(0) == Rule::Type && enclosing(1) == Rule::TypeSpec)
      return children_.empty() && previous() != Kind::Assign;
    const auto ends_here = [this](Rule rule) {
      return std::ranges::any_of(tree_.nodes, [&](const ParseNode& node) {
        return node.rule == rule && node.end == tree_.nodes.size();
      });
    };
    return (ends_here(Rule::VarSpec) || ends_here(Rule::ConstSpec)) &&
           !ends_here(Rule::Expressions);
  }

  SyntaxError plain(std::string_view message) const { return tree_.list.error_at(token_, message); }
  SyntaxError unexpected(std::string_view context) const {
    return tree_.list.unexpected(token_, context);
  }
  SyntaxError expected(std::string_view what) const {
    return unexpected(fmt::format(", expected {}", what));
  }
  SyntaxError in_list(std::string_view list, std::string_view missing,
                      std::string_view item) const {
    if (at(Kind::End)) return expected(missing.substr(missing.size() - 1));
    if (!after_item() && !after(Kind::Ellipsis)) return expected(item);
    return unexpected(fmt::format(" in {}; possibly missing {}", list, missing));
  }

  SyntaxError in_source_file() const {
    if (after(Rule::PackageClause)) return expected("semicolon or newline");
    if (after_item()) return unexpected(" after top level declaration");
    if (at(Kind::LeftBrace) && kind_of(children_[children_.size() - 2]) == Kind::Func) {
      return plain("unexpected semicolon or newline before {");
    }
    return plain("non-declaration statement outside function body");
  }

  SyntaxError in_group() const {
    if (!after_item() && !at(Kind::End) && enclosing(0) == Rule::ImportDeclaration) {
      return bad_import_path();
    }
    return in_list("grouped declaration", "semicolon or newline or )", "name");
  }

  SyntaxError bad_import_path() const {
    const bool is_literal = at(Kind::Number) || at(Kind::Rune);
    return plain(is_literal ? "import path must be a string" : "missing import path");
  }

  SyntaxError parenthesized_field() const { return plain("cannot parenthesize embedded type"); }

  SyntaxError in_type_spec_brackets() const {
    if (after(Kind::LeftBracket)) return expected("expression");
    if (after(Rule::Expression) || after(Kind::Ellipsis)) return expected("]");
    return in_list("parameter list", "comma or ]", "name");
  }

  SyntaxError in_type() const {
    if (!children_.empty()) return expected(after(Kind::Arrow) ? "keyword chan" : ")");
    if (previous() == Kind::Chan || enclosing(1) == Rule::ChannelType) {
      return plain("missing channel element type");
    }
    if (enclosing(1) == Rule::TypeSpec && previous() != Kind::RightBracket) {
      return unexpected(" in type declaration");
    }
    if (enclosing(1) == Rule::Parameter) return plain("... is missing type");
    if (enclosing(1) == Rule::Term && previous() != Kind::Tilde) return expected("~ term or type");
    if (enclosing(1) == Rule::TypeArguments && at(Kind::RightBracket)) {
      return expected("type argument list");
    }
    return expected("type");
  }

  SyntaxError in_type_arguments() const {
    const bool starts_constraint = at(Kind::Name) || at(Kind::Interface) || at(Kind::Tilde);
    if (enclosing(1) == Rule::InterfaceElement && after_item() && starts_constraint) {
      return {tree_.list.tokens[tree_.nodes[path_.back()].token].position,
              "interface method must have no type parameters"};
    }
    return in_list("type argument list", "comma or ]", "type");
  }

  SyntaxError in_index() const {
    if (!after_item()) return expected("expression");
    for (const uint32_t child : children_) {
      if (kind_of(child) == Kind::Colon) return expected("]");
    }
    return expected("comma, : or ]");
  }

  // Whether the header before a missing block has shown, by a `range` or a `;`, that it is whole.
  bool is_past_whole_header() const {
    const Token* first = &tree_.list.tokens[tree_.nodes[path_[path_.size() - 2]].token];
    return std::any_of(first, &token_, [](const Token& token) {
      return token.kind == Kind::Range || token.kind == Kind::Semicolon;
    });
  }

  SyntaxError missing_brace(std::string_view keyword) const {
    const std::string_view before = tree_.list.text((&token_)[-1]);
    if (at(Kind::Var) && before == keyword) {
      return tree_.list.error_at(
          (&token_)[1], fmt::format("var declaration not allowed in {} initializer", keyword));
    }
    if (before == keyword || previous() == Kind::Semicolon) return expected("expression");
    if (keyword == "switch") return plain("missing { after switch clause");
    if (!at(Kind::Semicolon) && !is_past_whole_header()) return expected("{");
    return expected(fmt::format("{{ after {} clause", keyword));
  }

  SyntaxError after_statements(std::string_view wanted) const {
    const bool is_between =
        previous() == Kind::Semicolon || previous() == Kind::LeftBrace || previous() == Kind::Colon;
    if (previous() == Kind::Return) return expected("expression");
    return is_between ? expected(wanted) : unexpected(" at end of statement");
  }

  const ParseTree& tree_;
  const Token& token_;
  std::vector<uint32_t> path_;      // The unfinished rules, outermost first.
  std::vector<uint32_t> children_;  // Those of the innermost.
};

}  // namespace

SyntaxError TokenList::error_at(const Token& token, std::string_view message) const {
  if (token.kind == Kind::Invalid) return *error;
  return {token.position, fmt::format("syntax error: {}", message), is_at_end(*this, token)};
}

SyntaxError TokenList::unexpected(const Token& token, std::string_view context) const {
  return error_at(token, fmt::format("unexpected {}{}", describe(*this, token), context));
}

SyntaxError explain_failure(const ParseTree& tree) { return Failure(tree).explain(); }

SyntaxError explain_refusal(const ParseTree& tree, const Token& token) {
  TokenList list = tree.list;
  list.tokens[&token - tree.list.tokens.data()].kind = Kind::Comment;  // No rule takes one.
  return *recognize(list, *tree.nodes.front().rule).error;
}

std::string too_deep_message() {
  return fmt::format("code is nested or chained too deeply (the limit is {} levels)",
                     kMaxTreeDepth);
}

}  // namespace minigo::syntax
