// Builds the AST from a ParseTree, and rejects what the loose grammar lets through.
//
// Most functions are named for the rule of GoParser.g4 whose children they read. Those that take
// a Cursor by reference read some children of the caller's rule. All read in source order, which
// is how the first fault in the source comes to be the one that is thrown.
#pragma once

#include <optional>
#include <span>
#include <string>
#include <vector>

#include "frontend/syntax/ast.h"
#include "frontend/syntax/parse_tree.h"

namespace minigo::syntax {

class Builder {
 public:
  Builder(const ParseTree& tree, FileStorage& storage)
      : tree_(tree), list_(tree.list), storage_(storage) {}

  void source_file(Cursor cursor);
  void repl_input(Cursor cursor);

 private:
  // What stands between the brackets of `name[…]`, before it is known what they are.
  struct Brackets {
    Position position;
    std::vector<ExpressionId> items;
    bool has_ellipsis = false;
    const Token* first_comma = nullptr;
  };

  // A simple statement, or the range clause that may take its place in a `for`.
  struct Clause {
    StatementId statement{};
    std::optional<ForRange> range;
  };

  struct Header {
    StatementId init{}, last{};
    const Token* semicolon = nullptr;
  };

  // build_declarations.cpp
  void package_clause(Cursor cursor);
  std::vector<DeclarationId> declarations(Cursor cursor);
  Declaration import_spec(Cursor cursor);
  Declaration const_spec(Cursor cursor, std::span<const DeclarationId> earlier);
  Declaration var_spec(Cursor cursor);
  Declaration type_spec(Cursor cursor);
  Declaration function_declaration(Cursor& cursor);
  ExpressionList names(Cursor cursor);
  std::optional<Brackets> type_spec_brackets(Cursor cursor, FieldList& type_parameters);
  Field length_or_type_parameter(Cursor cursor);
  ExpressionId split_off_name(ExpressionId expression, bool must_be_parameter);
  bool can_only_be_type(ExpressionId id) const;
  FieldList type_parameters(Cursor& cursor, std::vector<Field> fields);

  // build_types.cpp
  ExpressionId type(Cursor cursor);
  ExpressionId type_name(Cursor& cursor, ExpressionId name);
  ExpressionId type_literal(Cursor cursor);
  Brackets brackets(Cursor cursor);
  ExpressionId array_type(const Brackets& brackets, ExpressionId element);
  Field after_name(Cursor& cursor, ExpressionId name);
  void field(Cursor cursor, std::vector<Field>& fields);
  Field interface_element(Cursor cursor);
  ExpressionId constraint(Cursor cursor);
  ExpressionId more_terms(Cursor& cursor, ExpressionId left);
  ExpressionId term(Cursor cursor);
  ExpressionId signature(Cursor cursor, Position position);
  FieldList parameters(Cursor cursor);
  Field parameter(Cursor cursor);
  ExpressionId parameter_type(Cursor& cursor);

  // build_statements.cpp
  StatementId block(Cursor cursor);
  StatementList statements(Cursor cursor);
  StatementId statement(Cursor cursor);
  StatementId keyword_statement(Cursor cursor);
  StatementId labeled(Cursor& cursor, StatementId label);
  StatementId declaration_statement(Cursor cursor);
  Clause clause(Cursor cursor, bool allows_range);
  StatementId simple_statement(Cursor cursor) { return clause(cursor, false).statement; }
  StatementId optional_header_statement(Cursor& cursor);
  Header header(Cursor cursor);
  ExpressionId condition(StatementId statement, const Token& after_header);
  StatementId if_statement(Cursor cursor);
  StatementId for_statement(Cursor cursor);
  StatementId switch_statement(Cursor cursor);
  std::optional<TypeSwitch> type_switch_guard(StatementId statement);
  StatementId select_statement(Cursor cursor);
  StatementList clauses(Cursor& cursor);
  std::string describe(StatementId statement) const;

  // build_expressions.cpp
  ExpressionList expressions(Cursor cursor);
  ExpressionId expression(Cursor cursor);
  ExpressionId binary(Cursor& cursor, ExpressionId left, int lowest_precedence = 1);
  ExpressionId unary(Cursor cursor);
  bool make_receive_only(ExpressionId id, Position arrow);
  ExpressionId operand(Cursor cursor);
  ExpressionId suffixes(Cursor& cursor, ExpressionId operand);
  ExpressionId selector(Cursor cursor, ExpressionId operand);
  ExpressionId index(Cursor cursor, ExpressionId operand);
  ExpressionId arguments(Cursor cursor, ExpressionId function);
  ExpressionId literal_value(Cursor cursor, ExpressionId type);
  ExpressionId element(Cursor cursor);
  ExpressionId identifier(const Token& token);
  ExpressionId literal(const Token& token);
  static Operator binary_operator(std::string_view text);
  void reject_misplaced_type_guards() const;

  // Reads `item (separator item?)*` up to the closing token, and rejects an empty item that is
  // not the last.
  template <typename ReadItem>
  void each_item(Cursor& cursor, TokenKind separator, ReadItem read_item) {
    while (!cursor.at_token()) {
      read_item(cursor.enter());
      if (cursor.accept(separator) && cursor.at(separator)) refuse(cursor.upcoming());
    }
  }

  [[noreturn]] void refuse(const Token& token) const { throw explain_refusal(tree_, token); }
  [[noreturn]] void expected(const Token& token, std::string_view wanted) const {
    throw list_.unexpected(token, ", expected " + std::string(wanted));
  }
  [[noreturn]] static void fail(Position position, std::string_view message) {
    throw SyntaxError{position, "syntax error: " + std::string(message)};
  }

  template <typename Id, typename Element>
  static Id append(std::vector<Element>& table, const Element& element) {
    table.push_back(element);
    return static_cast<Id>(table.size() - 1);
  }
  template <typename Element>
  static List<Element> append_all(std::vector<Element>& pool, const std::vector<Element>& items) {
    const List<Element> list{static_cast<uint32_t>(pool.size()),
                             static_cast<uint32_t>(items.size())};
    pool.insert(pool.end(), items.begin(), items.end());
    return list;
  }
  ExpressionId add(const Expression& node) {
    return append<ExpressionId>(storage_.expressions, node);
  }
  StatementId add(const Statement& node) { return append<StatementId>(storage_.statements, node); }
  ExpressionList add(const std::vector<ExpressionId>& ids) {
    return append_all(storage_.expression_lists, ids);
  }
  StatementList add(const std::vector<StatementId>& ids) {
    return append_all(storage_.statement_lists, ids);
  }
  DeclarationList add(const std::vector<DeclarationId>& ids) {
    return append_all(storage_.declaration_lists, ids);
  }
  FieldList add(const std::vector<Field>& fields) { return append_all(storage_.fields, fields); }

  // These references last only until the next node is added.
  Expression& at(ExpressionId id) const { return storage_.expressions[index_of(id)]; }
  Statement& at(StatementId id) const { return storage_.statements[index_of(id)]; }
  ExpressionId first_of(ExpressionList list) const { return storage_.expression_lists[list.start]; }
  template <typename Node, typename Id>
  Node* get_if(Id id) const {
    return id == Id::None ? nullptr : std::get_if<Node>(&at(id).node);
  }
  static Text text_between(const Token& first, const Token& last) {
    return {first.position.offset, last.end() - first.position.offset};
  }

  const ParseTree& tree_;
  const TokenList& list_;
  FileStorage& storage_;
  // Each `x.(type)` that no type switch has claimed, as a TypeAssertion with no type.
  std::vector<ExpressionId> type_guards_;
};

}  // namespace minigo::syntax
