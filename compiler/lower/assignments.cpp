#include "compiler/lower/assignments.h"

#include "compiler/lower/arithmetic.h"
#include "compiler/lower/composites.h"
#include "compiler/lower/constants.h"
#include "compiler/lower/expressions.h"
#include "compiler/lower/interfaces.h"
#include "compiler/lower/ordering.h"

namespace minigo::lower {
namespace {

// What is on the left of an assignment: a variable that it declares, or else a place.
struct Destination {
  const types::Variable* declared;
  Place place;
};

std::vector<Destination> destinations_of(Body& body, Expressions left) {
  std::vector<Destination> destinations;
  for (const ExpressionId id : left) {
    if (const types::Variable* variable = body.source.declared_by(id)) {
      destinations.push_back({variable, {.type = body.source.descriptor(variable->type)}});
    } else {
      destinations.push_back({nullptr, assignable_place(body, id)});
    }
  }
  return destinations;
}

void deliver(Body& body, const Destination& destination, const Operand& value) {
  if (destination.declared != nullptr) return body.variables.declare(destination.declared, &value);
  store(body, destination.place, value);
}

}  // namespace

void variable_declaration(Body& body, const syntax::VariableDeclaration& declaration) {
  const Expressions names = body.file()[declaration.names];
  if (!declaration.values.empty()) return assignment(body, names, body.file()[declaration.values]);
  for (const ExpressionId name : names) {
    const types::Variable* variable = body.source.declared_by(name);
    if (variable != nullptr) body.variables.declare(variable, nullptr);
  }
}

void assignment(Body& body, Expressions left, Expressions right) {
  for (size_t i = 0; i < right.size(); ++i) give_name(body, right[i], left[i]);
  hoist_calls(body, left, right);
  const std::vector<Destination> destinations = destinations_of(body, left);
  if (left.size() == 1 && destinations[0].declared == nullptr) {
    return assign(body, destinations[0].place, right[0]);
  }
  std::vector<const Type*> types;
  for (const Destination& destination : destinations) types.push_back(destination.place.type);
  const Operands values = evaluate_list(body, right, types);
  for (size_t i = 0; i < left.size(); ++i) deliver(body, destinations[i], values[i]);
}

void assign_values(Body& body, Expressions left, const Operands& values) {
  hoist_calls(body, left);
  const std::vector<Destination> destinations = destinations_of(body, left);
  for (size_t i = 0; i < left.size(); ++i) {
    const Type* type = destinations[i].place.type;
    if (type != nullptr) deliver(body, destinations[i], assigned_to(body, values[i], type));
  }
}

void assign(Body& body, const Place& place, ExpressionId value) {
  if (place.form == Place::Form::Blank) {
    if (body.info().constant_of(value) == nullptr) evaluate(body, value);
    return;
  }
  if (is_split(place.type)) return store(body, place, evaluate_as(body, value, place.type));
  const auto* literal = body.pending<syntax::CompositeLiteral>(value);
  if (literal != nullptr && literal->elements.empty()) return clear(body, place);
  copy(body, place, place_of(body, value));
}

void update(Body& body, ExpressionId left, Operator operation, ExpressionId right) {
  hoist_calls(body, {&left, 1}, {&right, 1});
  Place place = assignable_place(body, left);
  const Operand operand = right != ExpressionId::None
                              ? right_operand(body, operation, right)
                              : constant(body, types::ConstantValue::of_int(1), place.type);
  // A map must not gain a key if the operation panics, so then the element is found twice.
  const bool may_panic = operation == Operator::Divide || operation == Operator::Remainder ||
                         operation == Operator::ShiftLeft || operation == Operator::ShiftRight;
  if (place.form != Place::Form::MapElement || !may_panic) place = resolve(body, std::move(place));
  const Operand before = load(body, place);
  body.origins.at(left);
  store(body, place, arithmetic(body, operation, before, operand));
}

}  // namespace minigo::lower
