#include "compiler/lower/methods.h"

#include "compiler/lower/closures.h"
#include "frontend/types/lookup.h"

namespace minigo::lower {
namespace {

Operand receiver_of(Body& body, const Place& operand, const compiler::MethodPath& method) {
  const Place place = follow(body, operand, method.path);
  const bool has_pointer = place.type->kind == Kind::Pointer;
  if (is_interface(place.type) || method.method->pointer_receiver == has_pointer)
    return load(body, place);
  if (has_pointer) return load(body, behind(body, load(body, place), place.source));
  return {body.unit.types.pointer_to(place.type), {address_of(body, place)}};
}

// A type parameter's method takes the operand as it is, just as an interface's does. So a pointer
// in it is followed, and found to be nil, only when the call is made.
bool is_of_type_parameter(const Body& body, ExpressionId operand) {
  return body.info().type_of(operand)->is<types::TypeParameter>();
}

}  // namespace

compiler::MethodPath method_path(Body& body, ExpressionId selector) {
  const types::Selection& selection = *body.info().selection_of(selector);
  const ExpressionId operand = body.file().get<syntax::Selector>(selector).operand;
  const Type* type = body.source.type_of(operand);
  if (body.source.context().type_map.empty()) {
    return {type, selection.path, selection.object->as<types::Function>()};
  }
  // The checker found the method of a constraint or of a generic type. Find the instance's.
  types::Member member =
      types::lookup_member(body.source.substituted(body.info().type_of(operand)), true,
                           selection.object->package, selection.object->name);
  return {type, std::move(member.path), member.method()};
}

Callee method_callee(Body& body, const Place& operand, const compiler::MethodPath& method) {
  Operand receiver = receiver_of(body, operand, method);
  const Type* signature = body.unit.descriptors.of(method.method->signature());
  if (!is_interface(receiver.type)) {
    return {.signature = signature,
            .routine = &body.unit.routines.function(method.method),
            .receiver = std::move(receiver)};
  }
  return {.signature = signature,
          .function = receiver.type_word(),
          .selector = body.unit.descriptors.selector_of(method.method),
          .receiver = Operand{body.basic(Kind::UnsafePointer), {receiver.value_word()}}};
}

Callee selected_method(Body& body, ExpressionId selector) {
  const ExpressionId operand = body.file().get<syntax::Selector>(selector).operand;
  const Place place = place_of(body, operand);
  const compiler::MethodPath method = method_path(body, selector);
  if (!is_of_type_parameter(body, operand)) return method_callee(body, place, method);
  return {.signature = body.unit.descriptors.of(method.method->signature()),
          .routine = &body.unit.routines.method_wrapper(method, compiler::OperandSource::Argument),
          .receiver = load(body, place)};
}

Operand method_value(Body& body, ExpressionId selector) {
  compiler::MethodPath method = method_path(body, selector);
  const ExpressionId operand = body.file().get<syntax::Selector>(selector).operand;
  const Place place = place_of(body, operand);
  const bool binds_operand = is_of_type_parameter(body, operand);
  const Operand receiver = binds_operand ? load(body, place) : receiver_of(body, place, method);
  if (!binds_operand) method = {receiver.type, {}, method.method};
  body.origins.at(selector);
  if (is_interface(receiver.type)) body.code.check_nil(receiver.type_word());
  const Routine& wrapper =
      body.unit.routines.method_wrapper(method, compiler::OperandSource::Closure);
  return {body.source.type_of(selector), {make_closure(body, wrapper, {&receiver, 1})}};
}

}  // namespace minigo::lower
