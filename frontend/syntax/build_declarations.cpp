#include "frontend/syntax/builder.h"
#include "frontend/syntax/comments.h"

namespace minigo::syntax {

using Kind = TokenKind;

void Builder::package_clause(Cursor cursor) {
  storage_.root.doc = doc_above(list_, cursor.take());
  storage_.root.package_name = identifier(cursor.take());
}

void Builder::source_file(Cursor cursor) {
  package_clause(cursor.enter());
  std::vector<DeclarationId> imports, others;
  bool is_past_imports = false;
  while (cursor.accept(Kind::Semicolon) && !cursor.at(Kind::End)) {
    const bool is_import = cursor.at(Rule::ImportDeclaration);
    if (is_import && is_past_imports) {
      fail(cursor.upcoming().position, "imports must appear before other declarations");
    }
    is_past_imports = !is_import;
    for (const DeclarationId id : declarations(cursor.enter())) {
      (is_import ? imports : others).push_back(id);
    }
  }
  reject_misplaced_type_guards();
  storage_.root.imports = add(imports);
  storage_.root.declarations = add(others);
}

void Builder::repl_input(Cursor cursor) {
  if (cursor.at(Rule::PackageClause)) package_clause(cursor.enter());
  while (!cursor.at(Kind::End)) {
    if (cursor.accept(Kind::Semicolon)) continue;
    const Token& first = cursor.upcoming();
    const StatementId item = cursor.at(Rule::Statement) ? statement(cursor.enter())
                                                        : declaration_statement(cursor.enter());
    storage_.fragment_items.push_back({item, text_between(first, cursor.previous())});
  }
  reject_misplaced_type_guards();
}

// An importDeclaration, a functionDeclaration or a declaration.
std::vector<DeclarationId> Builder::declarations(Cursor cursor) {
  const Token& keyword = cursor.upcoming();
  std::vector<DeclarationId> ids;
  const auto read = [&](Cursor spec) {
    const Declaration declaration = keyword.kind == Kind::Import  ? import_spec(spec)
                                    : keyword.kind == Kind::Const ? const_spec(spec, ids)
                                    : keyword.kind == Kind::Var   ? var_spec(spec)
                                                                  : type_spec(spec);
    ids.push_back(append<DeclarationId>(storage_.declarations, declaration));
  };
  cursor.take();
  if (cursor.rule() == Rule::FunctionDeclaration) {
    const Declaration function = function_declaration(cursor);
    ids.push_back(append<DeclarationId>(storage_.declarations, function));
  } else if (cursor.accept(Kind::LeftParenthesis)) {
    each_item(cursor, Kind::Semicolon, read);
    cursor.take();
  } else {
    read(cursor.enter());
  }
  const Text doc = doc_above(list_, keyword);
  for (const DeclarationId id : ids) {
    storage_.declarations[index_of(id)].source = text_between(keyword, cursor.previous());
    storage_.declarations[index_of(id)].doc = doc;
  }
  return ids;
}

Declaration Builder::import_spec(Cursor cursor) {
  const Position position = cursor.upcoming().position;
  ImportDeclaration declaration;
  if (!cursor.at(Kind::String)) declaration.name = identifier(cursor.take());
  declaration.path = literal(cursor.take());
  return {position, declaration};
}

Declaration Builder::const_spec(Cursor cursor, std::span<const DeclarationId> earlier) {
  const Position position = cursor.upcoming().position;
  ConstantDeclaration constant{names(cursor.enter())};
  constant.iota = static_cast<uint32_t>(earlier.size());
  if (cursor.done() && !earlier.empty()) {
    const auto& last =
        std::get<ConstantDeclaration>(storage_.declarations[index_of(earlier.back())].node);
    const bool is_implicit = last.type == ExpressionId::None && last.values.empty();
    constant.repeats = is_implicit ? last.repeats : earlier.back();
  }
  if (cursor.at(Rule::Type)) constant.type = type(cursor.enter());
  if (cursor.accept(Kind::Assign)) constant.values = expressions(cursor.enter());
  return {position, constant};
}

Declaration Builder::var_spec(Cursor cursor) {
  const Position position = cursor.upcoming().position;
  VariableDeclaration variable{names(cursor.enter())};
  if (cursor.at(Rule::Type)) variable.type = type(cursor.enter());
  if (cursor.accept(Kind::Assign)) variable.values = expressions(cursor.enter());
  return {position, variable};
}

ExpressionList Builder::names(Cursor cursor) {
  std::vector<ExpressionId> items;
  do {
    items.push_back(identifier(cursor.take()));
  } while (cursor.accept(Kind::Comma));
  return add(items);
}

Declaration Builder::type_spec(Cursor cursor) {
  const Token& name = cursor.take();
  TypeDeclaration declaration{identifier(name)};
  std::optional<Brackets> length;
  if (cursor.at(Rule::TypeSpecBrackets)) {
    length = type_spec_brackets(cursor.enter(), declaration.type_parameters);
  }
  if (length && cursor.at(Kind::Assign)) expected(cursor.upcoming(), "type");
  declaration.is_alias = cursor.accept(Kind::Assign);
  declaration.type = type(cursor.enter());
  if (length) declaration.type = array_type(*length, declaration.type);
  return {name.position, declaration};
}

// Either sets `parameters`, or returns the start of an array or slice type.
std::optional<Builder::Brackets> Builder::type_spec_brackets(Cursor cursor, FieldList& parameters) {
  Cursor inside = cursor;
  const Position bracket = inside.take().position;
  if (!inside.at(Rule::LengthOrTypeParameter)) return brackets(cursor);

  Field first = length_or_type_parameter(inside.enter());
  const Token& next = inside.upcoming();
  const bool has_comma = inside.accept(Kind::Comma);
  if (first.name == ExpressionId::None) {
    first.name = split_off_name(first.type, has_comma);
    if (first.name == ExpressionId::None) {
      return Brackets{bracket, {first.type}, false, has_comma ? &next : nullptr};
    }
  } else if (first.type == ExpressionId::None && !has_comma) {
    return Brackets{bracket, {first.name}};
  }
  parameters = type_parameters(inside, {first});
  return std::nullopt;
}

// A name and its constraint, a lone name, or a longer expression as the `type`.
Field Builder::length_or_type_parameter(Cursor cursor) {
  const Position position = cursor.upcoming().position;
  const ExpressionId name = identifier(cursor.take());
  if (cursor.at(Rule::ArrayType)) {
    return {position, name, more_terms(cursor, type_literal(cursor.enter()))};
  }
  const ExpressionId whole = binary(cursor, suffixes(cursor, name));
  if (whole != name) {
    if (!cursor.done()) expected(cursor.upcoming(), "]");
    return {position, {}, whole};
  }
  return {position, name, cursor.done() ? ExpressionId::None : constraint(cursor.enter())};
}

// `P *C | D` and `P (C)` were read as expressions. They are a type parameter and its constraint
// only if they cannot be an array's length. If so, this turns `expression` into the constraint and
// returns the name.
ExpressionId Builder::split_off_name(ExpressionId expression, bool must_be_parameter) {
  const Binary* binary = get_if<Binary>(expression);
  for (; binary != nullptr && binary->operation == Operator::Or;
       binary = get_if<Binary>(expression)) {
    must_be_parameter |= can_only_be_type(binary->right);
    expression = binary->left;
  }
  ExpressionId name{}, operand{};
  const Call* call = get_if<Call>(expression);
  if (binary != nullptr && binary->operation == Operator::Multiply) {
    name = binary->left;
    operand = binary->right;
  } else if (call != nullptr && call->arguments.size() == 1 && !call->has_ellipsis) {
    name = call->function;
    operand = first_of(call->arguments);
  }
  if (get_if<Identifier>(name) == nullptr || !(must_be_parameter || can_only_be_type(operand))) {
    return ExpressionId::None;
  }
  if (call != nullptr) {
    at(expression).node = Parenthesized{operand};
  } else {
    at(expression).node = Unary{Operator::Dereference, operand};
  }
  return name;
}

bool Builder::can_only_be_type(ExpressionId id) const {
  for (;;) {
    if (const auto* parenthesized = get_if<Parenthesized>(id)) {
      id = parenthesized->inner;
    } else if (const auto* unary = get_if<Unary>(id)) {
      if (unary->operation == Operator::Tilde) return true;
      id = unary->operand;
    } else if (const auto* binary = get_if<Binary>(id)) {
      if (can_only_be_type(binary->right)) return true;
      id = binary->left;
    } else {
      return get_if<ArrayType>(id) || get_if<SliceType>(id) || get_if<StructType>(id) ||
             get_if<InterfaceType>(id) || get_if<FunctionType>(id) || get_if<MapType>(id) ||
             get_if<ChannelType>(id);
    }
  }
}

// Reads type parameters up to the `]`, after those already in `fields`.
FieldList Builder::type_parameters(Cursor& cursor, std::vector<Field> fields) {
  if (cursor.at(Kind::Comma)) expected(cursor.upcoming(), "name");
  each_item(cursor, Kind::Comma, [&](Cursor item) {
    const Token& name = item.take();
    fields.push_back({name.position, identifier(name)});
    if (!item.done()) fields.back().type = constraint(item.enter());
  });
  const Position closing = cursor.take().position;
  if (fields.empty()) fail(closing, "empty type parameter list");
  if (fields.back().type == ExpressionId::None) fail(closing, "missing type constraint");
  for (size_t i = fields.size() - 1; i > 0; --i) {
    if (fields[i - 1].type == ExpressionId::None) fields[i - 1].type = fields[i].type;
  }
  return add(fields);
}

// Reads what follows `func`.
Declaration Builder::function_declaration(Cursor& cursor) {
  const Position position = cursor.upcoming().position;
  FunctionDeclaration function;
  if (cursor.at(Rule::Parameters)) {
    function.receiver = parameters(cursor.enter());
    if (function.receiver.size() != 1) {
      throw SyntaxError{cursor.upcoming().position, function.receiver.empty()
                                                        ? "method has no receiver"
                                                        : "method has multiple receivers"};
    }
  }
  function.name = identifier(cursor.take());
  if (cursor.at(Rule::TypeParameters)) {
    Cursor list = cursor.enter();
    const Position bracket = list.take().position;
    if (!function.receiver.empty()) fail(bracket, "method must have no type parameters");
    function.type_parameters = type_parameters(list, {});
  }
  const Position parenthesis = cursor.upcoming().position;
  function.type = signature(cursor.enter(), parenthesis);
  if (!cursor.done()) function.body = block(cursor.enter());
  return {position, function};
}

}  // namespace minigo::syntax
