#include "frontend/syntax/builder.h"
#include "frontend/syntax/literals.h"

namespace minigo::syntax {
namespace {

using Kind = TokenKind;

Operator find_operator(std::string_view text, Operator first, Operator last) {
  for (auto each = first; each <= last; each = Operator(static_cast<int>(each) + 1)) {
    if (spelling(each) == text) return each;
  }
  return Operator::None;
}

}  // namespace

Operator Builder::binary_operator(std::string_view text) {
  return find_operator(text, Operator::LogicalOr, Operator::ShiftRight);
}

ExpressionList Builder::expressions(Cursor cursor) {
  std::vector<ExpressionId> items;
  do {
    items.push_back(expression(cursor.enter()));
  } while (cursor.accept(Kind::Comma));
  return add(items);
}

ExpressionId Builder::expression(Cursor cursor) { return binary(cursor, unary(cursor.enter())); }

// Precedence climbing, which loops over a chain and recurses only once for each precedence.
ExpressionId Builder::binary(Cursor& cursor, ExpressionId left, int lowest_precedence) {
  while (cursor.at_token()) {
    const Operator operation = binary_operator(list_.text(cursor.upcoming()));
    if (precedence(operation) < lowest_precedence) break;
    const Position position = cursor.take().position;
    const ExpressionId right = binary(cursor, unary(cursor.enter()), precedence(operation) + 1);
    left = add(Expression{position, Binary{operation, left, right}});
  }
  return left;
}

ExpressionId Builder::unary(Cursor cursor) {
  const Token* first = &cursor.upcoming();
  while (cursor.at_token()) cursor.take();
  const Token* prefix = &cursor.upcoming();
  ExpressionId result = suffixes(cursor, operand(cursor.enter()));
  while (prefix != first) {
    --prefix;
    const Operator operation = find_operator(list_.text(*prefix), Operator::Plus, Operator::Tilde);
    if (operation == Operator::Receive && make_receive_only(result, prefix->position)) continue;
    result = add(Expression{prefix->position, Unary{operation, result}});
  }
  return result;
}

// Before a channel type, `<-` is a part of that type. Then the arrow of `chan<- chan T` no longer
// belongs to the first `chan`, and moves on to the second.
bool Builder::make_receive_only(ExpressionId id, Position arrow) {
  if (get_if<ChannelType>(id) == nullptr) return false;
  at(id).position = arrow;
  for (;;) {
    auto* channel = get_if<ChannelType>(id);
    if (channel == nullptr) fail(at(id).position, "unexpected type after <-, expected chan");
    const ChannelDirection written = channel->direction;
    if (written == ChannelDirection::Receive) fail(arrow, "unexpected <-, expected chan");
    channel->direction = ChannelDirection::Receive;
    if (written == ChannelDirection::Both) return true;
    id = channel->element;
  }
}

ExpressionId Builder::operand(Cursor cursor) {
  if (!cursor.at_token()) {
    const ExpressionId type = type_literal(cursor.enter());
    return cursor.done() ? type : literal_value(cursor.enter(), type);
  }
  const Token& first = cursor.take();
  if (first.kind == Kind::Name) return identifier(first);
  if (first.kind == Kind::LeftParenthesis) {
    const ExpressionId inner = expression(cursor.enter());
    cursor.take();
    return add(Expression{first.position, Parenthesized{inner}});
  }
  if (first.kind != Kind::Func) return literal(first);
  const ExpressionId type = signature(cursor.enter(), first.position);
  if (cursor.done()) return type;
  return add(Expression{first.position, FunctionLiteral{type, block(cursor.enter())}});
}

ExpressionId Builder::suffixes(Cursor& cursor, ExpressionId operand) {
  for (;;) {
    if (cursor.at(Rule::Selector)) {
      operand = selector(cursor.enter(), operand);
    } else if (cursor.at(Rule::Arguments)) {
      operand = arguments(cursor.enter(), operand);
    } else if (cursor.at(Rule::Index)) {
      operand = index(cursor.enter(), operand);
    } else if (!cursor.at(Rule::LiteralValue)) {
      return operand;
    } else if (get_if<Identifier>(operand) || get_if<Selector>(operand) || get_if<Index>(operand)) {
      operand = literal_value(cursor.enter(), operand);
    } else if (get_if<Parenthesized>(operand)) {
      fail(cursor.upcoming().position, "cannot parenthesize type in composite literal");
    } else {
      refuse(cursor.upcoming());
    }
  }
}

ExpressionId Builder::selector(Cursor cursor, ExpressionId operand) {
  const Position dot = cursor.take().position;
  if (!cursor.accept(Kind::LeftParenthesis)) {
    return add(Expression{dot, Selector{operand, identifier(cursor.take())}});
  }
  const ExpressionId asserted =
      cursor.accept(Kind::Type) ? ExpressionId::None : type(cursor.enter());
  cursor.take();
  const ExpressionId assertion = add(Expression{dot, TypeAssertion{operand, asserted}});
  if (asserted == ExpressionId::None) type_guards_.push_back(assertion);
  return assertion;
}

void Builder::reject_misplaced_type_guards() const {
  if (type_guards_.empty()) return;
  throw SyntaxError{at(type_guards_.front()).position,
                    "invalid syntax tree: use of .(type) outside type switch"};
}

ExpressionId Builder::index(Cursor cursor, ExpressionId operand) {
  const Position bracket = cursor.take().position;
  if (cursor.at(Kind::RightBracket)) expected(cursor.upcoming(), "operand");
  if (cursor.at(Kind::Comma)) expected(cursor.upcoming(), "expression");
  std::vector<ExpressionId> indices;
  each_item(cursor, Kind::Comma, [&](Cursor item) { indices.push_back(expression(item)); });
  if (!cursor.accept(Kind::Colon)) return add(Expression{bracket, Index{operand, add(indices)}});

  SliceExpression slice{operand, indices.empty() ? ExpressionId::None : indices.front()};
  if (!cursor.at_token()) slice.high = expression(cursor.enter());
  if (cursor.at(Kind::Colon)) {
    const Position colon = cursor.take().position;
    if (slice.high == ExpressionId::None) {
      throw SyntaxError{colon, "middle index required in 3-index slice"};
    }
    if (cursor.at_token()) {
      throw SyntaxError{cursor.upcoming().position, "final index required in 3-index slice"};
    }
    slice.max = expression(cursor.enter());
  }
  cursor.take();
  return add(Expression{bracket, slice});
}

ExpressionId Builder::arguments(Cursor cursor, ExpressionId function) {
  const Position parenthesis = cursor.take().position;
  std::vector<ExpressionId> items;
  bool has_ellipsis = false;
  each_item(cursor, Kind::Comma, [&](Cursor item) {
    if (has_ellipsis) expected(item.upcoming(), ")");
    items.push_back(expression(item));
    has_ellipsis = cursor.accept(Kind::Ellipsis);
  });
  cursor.take();
  return add(Expression{parenthesis, Call{function, add(items), has_ellipsis}});
}

ExpressionId Builder::literal_value(Cursor cursor, ExpressionId type) {
  const Position brace = cursor.take().position;
  std::vector<ExpressionId> items;
  each_item(cursor, Kind::Comma, [&](Cursor item) { items.push_back(element(item)); });
  return add(Expression{brace, CompositeLiteral{type, add(items), cursor.take().position}});
}

ExpressionId Builder::element(Cursor cursor) {
  const auto value = [&] {
    if (cursor.at(Rule::Expression)) return expression(cursor.enter());
    return literal_value(cursor.enter(), ExpressionId::None);
  };
  const ExpressionId first = value();
  if (cursor.done()) return first;
  const Position colon = cursor.take().position;
  return add(Expression{colon, KeyValue{first, value()}});
}

ExpressionId Builder::identifier(const Token& token) {
  return add(Expression{token.position, Identifier{text_between(token, token)}});
}

ExpressionId Builder::literal(const Token& token) {
  const std::string_view text = list_.text(token);
  Literal literal{.spelling = text_between(token, token)};
  if (token.kind == Kind::Number) {
    literal.kind = classify_number(text, token.position);
  } else if (token.kind == Kind::Rune) {
    literal.kind = LiteralKind::Rune;
    literal.rune = decode_rune(text, token.position, false);
  } else {
    literal.kind = LiteralKind::String;
    const bool is_verbatim = text.find_first_of("\\\r") == text.npos;
    literal.value = is_verbatim ? Text{token.position.offset + 1, token.length - 2}
                                : storage_.add_text(decode_string(text, token.position, false));
  }
  return add(Expression{token.position, literal});
}

}  // namespace minigo::syntax
