#include "compiler/lower/expressions.h"

#include "compiler/lower/arithmetic.h"
#include "compiler/lower/calls.h"
#include "compiler/lower/channels.h"
#include "compiler/lower/closures.h"
#include "compiler/lower/composites.h"
#include "compiler/lower/conditions.h"
#include "compiler/lower/constants.h"
#include "compiler/lower/interfaces.h"
#include "compiler/lower/maps.h"
#include "compiler/lower/memory.h"
#include "compiler/lower/methods.h"
#include "compiler/lower/report_names.h"
#include "compiler/lower/slices.h"
#include "compiler/lower/strings.h"

namespace minigo::lower {
namespace {

// An identifier, a selector or an index.
Operand named_value(Body& body, ExpressionId id) {
  if (const Routine* function = known_function(body, id)) {
    return {body.source.type_of(id), {body.code.function_value(*function)}};
  }
  const types::Selection* selection = body.info().selection_of(id);
  if (selection != nullptr && selection->kind == types::SelectionKind::MethodValue) {
    return method_value(body, id);
  }
  return load(body, place_of(body, id));
}

Operand address_expression(Body& body, ExpressionId id, ExpressionId operand, const Type* type) {
  if (body.pending<syntax::CompositeLiteral>(operand) != nullptr) {
    Operand made{type, {new_composite(body, operand, type->element)}};
    name_locks_made_by(body, id, made);
    return made;
  }
  const Value address = address_of(body, place_of(body, operand));
  name_locks_in(body, address, operand);
  return {type, {address}};
}

Operand unary_expression(Body& body, ExpressionId id, const syntax::Unary& unary) {
  const Type* type = body.source.type_of(id);
  switch (unary.operation) {
    case Operator::Dereference:
      return load(body, place_of(body, id));
    case Operator::Address:
      return address_expression(body, id, body.source.bare(unary.operand), type);
    case Operator::Receive:
      return receive_expression(body, id, unary).front();
    default:
      return unary_arithmetic(body, unary.operation, evaluate(body, unary.operand));
  }
}

Operand binary_expression(Body& body, ExpressionId id, const syntax::Binary& binary) {
  const Type* type = body.source.type_of(id);
  if (binary.operation <= Operator::GreaterEqual) return {type, {truth_of(body, id)}};
  if (type->kind == Kind::String) return concatenation(body, id);
  const Operand left = evaluate(body, binary.left);
  const Operand right = right_operand(body, binary.operation, binary.right);
  body.origins.at(id);
  return arithmetic(body, binary.operation, left, right);
}

}  // namespace

Operand evaluate(Body& body, ExpressionId id) {
  id = body.source.bare(id);
  if (auto hoisted = body.hoisted.extract(id)) return std::move(hoisted.mapped().front());
  if (const types::ConstantValue* value = body.info().constant_of(id)) {
    return constant(body, *value, body.source.type_of(id));
  }
  if (body.source.is_nil(id)) return zero_of(body.code, body.source.type_of(id));

  const auto& node = body.file()[id].node;
  if (const auto* binary = std::get_if<syntax::Binary>(&node)) {
    return binary_expression(body, id, *binary);
  }
  if (const auto* unary = std::get_if<syntax::Unary>(&node))
    return unary_expression(body, id, *unary);
  if (const auto* call = std::get_if<syntax::Call>(&node)) {
    return std::move(call_expression(body, id, *call).front());
  }
  if (const auto* slice = std::get_if<syntax::SliceExpression>(&node)) {
    return slice_expression(body, id, *slice);
  }
  if (const auto* assertion = std::get_if<syntax::TypeAssertion>(&node)) {
    return type_assertion(body, id, *assertion);
  }
  if (std::holds_alternative<syntax::FunctionLiteral>(node)) return function_literal(body, id);
  if (std::holds_alternative<syntax::CompositeLiteral>(node)) return composite_literal(body, id);
  return named_value(body, id);
}

Operand evaluate_as(Body& body, ExpressionId id, const Type* type) {
  if (body.source.is_nil(id)) return zero_of(body.code, type);
  return assigned_to(body, evaluate(body, id), type);
}

Operands evaluate_all(Body& body, ExpressionId id) {
  id = body.source.bare(id);
  if (auto hoisted = body.hoisted.extract(id)) return std::move(hoisted.mapped());
  if (!body.source.has_several_values(id)) return {evaluate(body, id)};
  const auto& node = body.file()[id].node;
  if (const auto* call = std::get_if<syntax::Call>(&node)) return call_expression(body, id, *call);

  Operands values;
  if (const auto* index = std::get_if<syntax::Index>(&node)) {
    values = look_up(body, id, *index);
  } else if (const auto* receive = std::get_if<syntax::Unary>(&node)) {
    values = receive_expression(body, id, *receive);
  } else {
    values = try_type_assertion(body, std::get<syntax::TypeAssertion>(node));
  }
  values[1].type = body.source.descriptor(body.info().type_of(id)->as<types::Tuple>()->type_at(1));
  return values;
}

Operands evaluate_list(Body& body, Expressions ids, std::span<const Type* const> types) {
  Operands values;
  if (ids.size() == 1 && body.source.has_several_values(ids[0])) {
    values = evaluate_all(body, ids[0]);
    for (size_t i = 0; i < values.size(); ++i) {
      if (types[i] != nullptr) values[i] = assigned_to(body, std::move(values[i]), types[i]);
    }
    return values;
  }
  for (size_t i = 0; i < ids.size(); ++i) {
    values.push_back(types[i] != nullptr ? evaluate_as(body, ids[i], types[i])
                                         : evaluate(body, ids[i]));
  }
  return values;
}

void evaluate_for_effects(Body& body, ExpressionId id) {
  if (calls_or_receives(body.info(), id)) evaluate(body, id);
}

}  // namespace minigo::lower
