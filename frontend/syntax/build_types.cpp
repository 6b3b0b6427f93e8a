#include <algorithm>

#include "frontend/syntax/builder.h"

namespace minigo::syntax {
namespace {

using Kind = TokenKind;

bool has_name(const Field& field) { return field.name != ExpressionId::None; }
bool has_type(const Field& field) { return field.type != ExpressionId::None; }

}  // namespace

ExpressionId Builder::type(Cursor cursor) {
  if (cursor.at(Rule::TypeName)) {
    Cursor name = cursor.enter();
    return type_name(name, identifier(name.take()));
  }
  if (!cursor.at_token()) return type_literal(cursor.enter());
  const Token& first = cursor.take();
  if (first.kind == Kind::Func) return signature(cursor.enter(), first.position);
  if (first.kind == Kind::Star) {
    return add(Expression{first.position, Unary{Operator::Dereference, type(cursor.enter())}});
  }
  if (first.kind == Kind::Arrow) {
    cursor.take();
    return add(
        Expression{first.position, ChannelType{ChannelDirection::Receive, type(cursor.enter())}});
  }
  return add(Expression{first.position, Parenthesized{type(cursor.enter())}});
}

// Reads `('.' Name)? typeArguments?`.
ExpressionId Builder::type_name(Cursor& cursor, ExpressionId name) {
  if (cursor.at(Kind::Dot)) {
    const Position dot = cursor.take().position;
    name = add(Expression{dot, Selector{name, identifier(cursor.take())}});
  }
  if (!cursor.at(Rule::TypeArguments)) return name;
  Cursor list = cursor.enter();
  const Position bracket = list.take().position;
  std::vector<ExpressionId> items;
  each_item(list, Kind::Comma, [&](Cursor item) { items.push_back(type(item)); });
  return add(Expression{bracket, Index{name, add(items)}});
}

// Any of the five rules that `type` and `operand` share.
ExpressionId Builder::type_literal(Cursor cursor) {
  const Position position = cursor.take().position;
  std::vector<Field> fields;
  switch (cursor.rule()) {
    case Rule::ArrayType: {
      Brackets length{position, {}, cursor.accept(Kind::Ellipsis)};
      if (!cursor.at_token()) length.items.push_back(expression(cursor.enter()));
      cursor.take();
      return array_type(length, type(cursor.enter()));
    }
    case Rule::MapType: {
      cursor.take();
      const ExpressionId key = type(cursor.enter());
      cursor.take();
      return add(Expression{position, MapType{key, type(cursor.enter())}});
    }
    case Rule::ChannelType: {
      const auto direction =
          cursor.accept(Kind::Arrow) ? ChannelDirection::Send : ChannelDirection::Both;
      return add(Expression{position, ChannelType{direction, type(cursor.enter())}});
    }
    case Rule::StructType:
      cursor.take();
      each_item(cursor, Kind::Semicolon, [&](Cursor item) { field(item, fields); });
      return add(Expression{position, StructType{add(fields)}});
    default:
      cursor.take();
      each_item(cursor, Kind::Semicolon,
                [&](Cursor item) { fields.push_back(interface_element(item)); });
      return add(Expression{position, InterfaceType{add(fields)}});
  }
}

Builder::Brackets Builder::brackets(Cursor cursor) {
  Brackets result{cursor.take().position, {}, cursor.accept(Kind::Ellipsis)};
  each_item(cursor, Kind::Comma, [&](Cursor item) {
    result.items.push_back(expression(item));
    if (result.items.size() == 1 && cursor.at(Kind::Comma)) result.first_comma = &cursor.upcoming();
  });
  return result;
}

ExpressionId Builder::array_type(const Brackets& brackets, ExpressionId element) {
  if (brackets.first_comma != nullptr) {
    fail(brackets.first_comma->position, "unexpected comma; expected ]");
  }
  if (brackets.has_ellipsis) return add(Expression{brackets.position, ArrayType{{}, element}});
  if (brackets.items.empty()) return add(Expression{brackets.position, SliceType{element}});
  return add(Expression{brackets.position, ArrayType{brackets.items.front(), element}});
}

// The rest of a field or parameter that starts with `name`, which may turn out to start its type.
// If nothing follows, the field has a name and no type.
Field Builder::after_name(Cursor& cursor, ExpressionId name) {
  const Position position = at(name).position;
  if (cursor.at(Kind::Dot)) return {position, {}, type_name(cursor, name)};
  if (cursor.at(Rule::Type) || cursor.at(Kind::Ellipsis)) {
    return {position, name, parameter_type(cursor)};
  }
  if (!cursor.at(Rule::Brackets)) return {position, name};
  const Brackets inside = brackets(cursor.enter());
  if (cursor.at(Rule::Type)) return {position, name, array_type(inside, type(cursor.enter()))};
  if (inside.items.empty()) expected(cursor.upcoming(), "type");
  return {position, {}, add(Expression{inside.position, Index{name, add(inside.items)}})};
}

void Builder::field(Cursor cursor, std::vector<Field>& fields) {
  const size_t first = fields.size();
  if (cursor.at(Kind::Star)) {
    const Position star = cursor.take().position;
    Cursor name = cursor.enter();
    const ExpressionId base = type_name(name, identifier(name.take()));
    fields.push_back({star, {}, add(Expression{star, Unary{Operator::Dereference, base}})});
  } else {
    do {
      fields.push_back(after_name(cursor, identifier(cursor.take())));
    } while (cursor.accept(Kind::Comma));
    if (!has_type(fields.back())) std::swap(fields.back().name, fields.back().type);
  }
  const ExpressionId tag = cursor.done() ? ExpressionId::None : literal(cursor.take());
  for (Field& each : std::span(fields).subspan(first)) {
    each.type = fields.back().type;
    each.tag = tag;
  }
}

Field Builder::interface_element(Cursor cursor) {
  const Position position = cursor.upcoming().position;
  if (!cursor.at_token()) return {position, {}, constraint(cursor.enter())};
  const ExpressionId name = identifier(cursor.take());
  if (!cursor.at(Rule::Signature))
    return {position, {}, more_terms(cursor, type_name(cursor, name))};
  const Position parenthesis = cursor.upcoming().position;
  return {position, name, signature(cursor.enter(), parenthesis)};
}

ExpressionId Builder::constraint(Cursor cursor) { return more_terms(cursor, term(cursor.enter())); }

// Reads `('|' term)*`.
ExpressionId Builder::more_terms(Cursor& cursor, ExpressionId left) {
  while (cursor.at(Kind::Bar)) {
    const Position bar = cursor.take().position;
    left = add(Expression{bar, Binary{Operator::Or, left, term(cursor.enter())}});
  }
  return left;
}

ExpressionId Builder::term(Cursor cursor) {
  if (!cursor.at_token()) return type(cursor.enter());
  const Position tilde = cursor.take().position;
  return add(Expression{tilde, Unary{Operator::Tilde, type(cursor.enter())}});
}

ExpressionId Builder::signature(Cursor cursor, Position position) {
  FunctionType function{parameters(cursor.enter())};
  if (cursor.at(Rule::Parameters)) {
    function.results = parameters(cursor.enter());
  } else if (!cursor.done()) {
    const Position start = cursor.upcoming().position;
    function.results = add(std::vector{Field{start, {}, type(cursor.enter())}});
  }
  return add(Expression{position, function});
}

// A lone name is a type if no parameter has both. Otherwise it shares the next one's type.
FieldList Builder::parameters(Cursor cursor) {
  cursor.take();
  std::vector<Field> fields;
  each_item(cursor, Kind::Comma, [&](Cursor item) { fields.push_back(parameter(item)); });
  if (std::ranges::none_of(fields, [](const Field& f) { return has_name(f) && has_type(f); })) {
    for (Field& field : fields) {
      if (has_name(field)) std::swap(field.name, field.type);
    }
    return add(fields);
  }
  if (const auto unnamed = std::ranges::find_if_not(fields, has_name); unnamed != fields.end()) {
    fail(unnamed->position, "missing parameter name");
  }
  if (!has_type(fields.back())) fail(cursor.upcoming().position, "missing parameter type");
  for (size_t i = fields.size() - 1; i > 0; --i) {
    if (!has_type(fields[i - 1])) fields[i - 1].type = fields[i].type;
  }
  return add(fields);
}

Field Builder::parameter(Cursor cursor) {
  if (cursor.at(Kind::Name)) return after_name(cursor, identifier(cursor.take()));
  const Position position = cursor.upcoming().position;
  return {position, {}, parameter_type(cursor)};
}

// Reads `'...'? type`.
ExpressionId Builder::parameter_type(Cursor& cursor) {
  if (!cursor.at_token()) return type(cursor.enter());
  const Position ellipsis = cursor.take().position;
  return add(Expression{ellipsis, VariadicType{type(cursor.enter())}});
}

}  // namespace minigo::syntax
