#include <fmt/core.h>

#include "frontend/syntax/builder.h"

namespace minigo::syntax {

using Kind = TokenKind;

StatementId Builder::block(Cursor cursor) {
  const Position brace = cursor.take().position;
  const StatementList body = statements(cursor.enter());
  return add(Statement{brace, Block{body, cursor.take().position}});
}

StatementList Builder::statements(Cursor cursor) {
  std::vector<StatementId> items;
  while (!cursor.done()) {
    if (cursor.accept(Kind::Semicolon)) continue;
    items.push_back(statement(cursor.enter()));
    const Token& next = cursor.upcoming();
    if (next.kind == Kind::Case || next.kind == Kind::Default) {
      refuse(next);
    }
  }
  return add(items);
}

StatementId Builder::statement(Cursor cursor) {
  if (cursor.at_token()) return keyword_statement(cursor);
  const Cursor inner = cursor.enter();
  switch (inner.rule()) {
    case Rule::Declaration:
      return declaration_statement(inner);
    case Rule::Block:
      return block(inner);
    case Rule::IfStatement:
      return if_statement(inner);
    case Rule::ForStatement:
      return for_statement(inner);
    case Rule::SwitchStatement:
      return switch_statement(inner);
    case Rule::SelectStatement:
      return select_statement(inner);
    default: {
      const StatementId simple = simple_statement(inner);
      return cursor.done() ? simple : labeled(cursor, simple);
    }
  }
}

StatementId Builder::keyword_statement(Cursor cursor) {
  const Token& keyword = cursor.take();
  if (keyword.kind == Kind::Return) {
    const ExpressionList results = cursor.done() ? ExpressionList() : expressions(cursor.enter());
    return add(Statement{keyword.position, Return{results}});
  }
  if (keyword.kind == Kind::Go || keyword.kind == Kind::Defer) {
    const ExpressionId call = expression(cursor.enter());
    if (get_if<Parenthesized>(call) != nullptr) {
      throw SyntaxError{at(call).position, fmt::format("expression in {} must not be parenthesized",
                                                       list_.text(keyword))};
    }
    if (keyword.kind == Kind::Go) return add(Statement{keyword.position, Go{call}});
    return add(Statement{keyword.position, Defer{call}});
  }
  const BranchKind kind = keyword.kind == Kind::Break      ? BranchKind::Break
                          : keyword.kind == Kind::Continue ? BranchKind::Continue
                          : keyword.kind == Kind::Goto     ? BranchKind::Goto
                                                           : BranchKind::Fallthrough;
  const ExpressionId label = cursor.done() ? ExpressionId::None : identifier(cursor.take());
  return add(Statement{keyword.position, Branch{kind, label}});
}

// The label was read as a statement of its own, whose node this reuses.
StatementId Builder::labeled(Cursor& cursor, StatementId label) {
  const Token& colon = cursor.take();
  const auto* simple = get_if<ExpressionStatement>(label);
  if (simple == nullptr || get_if<Identifier>(simple->expression) == nullptr) {
    refuse(colon);
  }
  Labeled node{simple->expression};
  if (const Token& next = cursor.upcoming(); !cursor.done()) {
    node.statement = statement(cursor.enter());
  } else if (next.kind == Kind::Semicolon || next.kind == Kind::RightBrace) {
    node.statement = add(Statement{next.position, EmptyStatement{}});
  } else {
    SyntaxError error = list_.error_at(next, "missing statement after label");
    if (next.kind != Kind::Invalid) error.position = colon.position;
    throw error;
  }
  at(label) = {colon.position, node};
  return label;
}

StatementId Builder::declaration_statement(Cursor cursor) {
  const Position position = cursor.upcoming().position;
  return add(Statement{position, DeclarationStatement{add(declarations(cursor))}});
}

// A simpleStatement or a headerStatement.
Builder::Clause Builder::clause(Cursor cursor, bool allows_range) {
  const auto range = [&](ExpressionList variables, bool defines) {
    const Token& keyword = cursor.take();
    if (!allows_range) expected(keyword, "expression");
    return Clause{{}, ForRange{variables, defines, expression(cursor.enter())}};
  };
  if (cursor.at(Kind::Range)) return range({}, false);

  const ExpressionList left = expressions(cursor.enter());
  if (cursor.at(Kind::Assign) || cursor.at(Kind::Define)) {
    const Token& sign = cursor.take();
    if (cursor.at(Kind::Range)) return range(left, sign.kind == Kind::Define);
    const ExpressionList right = expressions(cursor.enter());
    if (sign.kind == Kind::Assign)
      return {add(Statement{sign.position, Assignment{{}, left, right}})};
    return {add(Statement{sign.position, ShortVariableDeclaration{left, right}})};
  }

  if (left.size() > 1) expected(cursor.upcoming(), ":= or = or comma");
  const ExpressionId operand = first_of(left);
  if (cursor.done()) return {add(Statement{at(operand).position, ExpressionStatement{operand}})};
  const Token& sign = cursor.take();
  if (sign.kind == Kind::Arrow) {
    return {add(Statement{sign.position, Send{operand, expression(cursor.enter())}})};
  }
  const Operator operation = binary_operator(list_.text(sign).substr(0, sign.length - 1));
  if (sign.kind != Kind::CompoundAssign) {
    return {add(Statement{sign.position, IncDec{operation, operand}})};
  }
  if (cursor.at(Kind::Range)) expected(cursor.upcoming(), "expression");
  Cursor values = cursor.enter();
  const ExpressionList right = add(std::vector{expression(values.enter())});
  if (!values.done()) refuse(values.upcoming());
  return {add(Statement{sign.position, Assignment{operation, left, right}})};
}

StatementId Builder::optional_header_statement(Cursor& cursor) {
  return cursor.at(Rule::HeaderStatement) ? simple_statement(cursor.enter()) : StatementId::None;
}

Builder::Header Builder::header(Cursor cursor) {
  const StatementId first = optional_header_statement(cursor);
  if (cursor.done()) return {{}, first};
  const Token& semicolon = cursor.take();
  return {first, optional_header_statement(cursor), &semicolon};
}

// The expression that a statement in a header has to be. None stays None.
ExpressionId Builder::condition(StatementId statement, const Token& after_header) {
  // Without a brace the grammar has failed, and its message is the more useful.
  if (statement == StatementId::None || after_header.kind != Kind::LeftBrace)
    return ExpressionId::None;
  if (const auto* simple = get_if<ExpressionStatement>(statement)) return simple->expression;
  fail(at(statement).position, fmt::format("cannot use {} as value", describe(statement)));
}

std::string Builder::describe(StatementId statement) const {
  const File file(storage_);
  const auto list = [&](ExpressionList items) {
    std::string text;
    for (const ExpressionId id : file[items])
      text += (text.empty() ? "" : ", ") + to_string(file, id);
    return text;
  };
  const auto side = [&](ExpressionList items) {
    const bool is_binary = items.size() == 1 && get_if<Binary>(first_of(items)) != nullptr;
    return is_binary ? "(" + list(items) + ")" : list(items);
  };
  if (const auto* send = get_if<Send>(statement)) {
    return to_string(file, send->channel) + " <- " + to_string(file, send->value);
  }
  if (const auto* step = get_if<IncDec>(statement)) {
    return fmt::format("{0}{1}{1}", to_string(file, step->operand), spelling(step->operation));
  }
  if (const auto* definition = get_if<ShortVariableDeclaration>(statement)) {
    return list(definition->left) + " := " + list(definition->right);
  }
  const auto& [operation, left, right] = *get_if<Assignment>(statement);
  if (operation == Operator::None)
    return fmt::format("assignment {} = {}", side(left), side(right));
  return fmt::format("{} {}= {}", list(left), spelling(operation), list(right));
}

StatementId Builder::if_statement(Cursor cursor) {
  const Position keyword = cursor.take().position;
  const auto [init, last, semicolon] = header(cursor.enter());
  if (last == StatementId::None && cursor.upcoming().kind == Kind::LeftBrace) {
    if (semicolon != nullptr && semicolon->length == 0) expected(*semicolon, "{ after if clause");
    fail((semicolon != nullptr ? *semicolon : cursor.upcoming()).position,
         "missing condition in if statement");
  }
  If node{init, condition(last, cursor.upcoming()), block(cursor.enter())};
  if (cursor.accept(Kind::Else)) {
    node.otherwise = cursor.at(Rule::Block) ? block(cursor.enter()) : if_statement(cursor.enter());
  }
  return add(Statement{keyword, node});
}

StatementId Builder::for_statement(Cursor cursor) {
  const Position keyword = cursor.take().position;
  Clause first = cursor.at(Rule::HeaderStatement) ? clause(cursor.enter(), true) : Clause();
  if (first.range) {
    if (cursor.at_token()) expected(cursor.upcoming(), "{ after for clause");
    first.range->body = block(cursor.enter());
    return add(Statement{keyword, *first.range});
  }
  For loop;
  StatementId test = first.statement;
  if (cursor.accept(Kind::Semicolon)) {
    loop.init = first.statement;
    test = optional_header_statement(cursor);
    cursor.take();
    loop.post = optional_header_statement(cursor);
    if (get_if<ShortVariableDeclaration>(loop.post) != nullptr) {
      fail(at(loop.post).position, "cannot declare in post statement of for loop");
    }
  }
  loop.condition = condition(test, cursor.upcoming());
  loop.body = block(cursor.enter());
  return add(Statement{keyword, loop});
}

StatementId Builder::switch_statement(Cursor cursor) {
  const Position keyword = cursor.take().position;
  const Header head = header(cursor.enter());
  if (std::optional<TypeSwitch> node = type_switch_guard(head.last)) {
    node->init = head.init;
    node->clauses = clauses(cursor);
    node->right_brace = cursor.take().position;
    return add(Statement{keyword, *node});
  }
  const Switch node{head.init, condition(head.last, cursor.upcoming()), clauses(cursor),
                    cursor.take().position};
  return add(Statement{keyword, node});
}

// Claims `x.(type)` or `name := x.(type)`, if that is what the statement is.
std::optional<TypeSwitch> Builder::type_switch_guard(StatementId statement) {
  ExpressionId name{}, value{};
  if (const auto* simple = get_if<ExpressionStatement>(statement)) {
    value = simple->expression;
  } else if (const auto* definition = get_if<ShortVariableDeclaration>(statement)) {
    name = first_of(definition->left);
    const bool is_single = definition->left.size() == 1 && definition->right.size() == 1;
    if (is_single && get_if<Identifier>(name) != nullptr) value = first_of(definition->right);
  }
  if (type_guards_.empty() || type_guards_.back() != value) return std::nullopt;
  type_guards_.pop_back();
  return TypeSwitch{.name = name, .operand = get_if<TypeAssertion>(value)->operand};
}

StatementId Builder::select_statement(Cursor cursor) {
  const Position keyword = cursor.take().position;
  return add(Statement{keyword, Select{clauses(cursor), cursor.take().position}});
}

// Reads the `{` and the clauses of a switch or a select.
StatementList Builder::clauses(Cursor& cursor) {
  cursor.take();
  std::vector<StatementId> items;
  while (!cursor.at_token()) {
    Cursor clause = cursor.enter();
    const Position keyword = clause.take().position;
    const bool is_default = clause.at_token();
    if (clause.rule() == Rule::CaseClause) {
      const CaseClause node{is_default ? ExpressionList() : expressions(clause.enter()),
                            clause.take().position, statements(clause.enter())};
      items.push_back(add(Statement{keyword, node}));
    } else {
      const CommClause node{is_default ? StatementId::None : simple_statement(clause.enter()),
                            clause.take().position, statements(clause.enter())};
      items.push_back(add(Statement{keyword, node}));
    }
  }
  return add(items);
}

}  // namespace minigo::syntax
