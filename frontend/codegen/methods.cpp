// From `x.m` to the method's code and its receiver.
#include "frontend/codegen/generator.h"

namespace minigo::codegen {

MethodPath Generator::method_path(ExpressionId selector) {
  const types::Selection& selection = *info().selection_of(selector);
  const ExpressionId operand = file().get<syntax::Selector>(selector).operand;
  if (body_->type_map.empty()) {
    return {type_of(operand), selection.path, selection.object->as<types::Function>()};
  }
  // The checker found the method of a constraint or of a generic type. Find the instance's.
  types::Member member = types::lookup_member(substituted(info().type_of(operand)), true,
                                              selection.object->package, selection.object->name);
  return {type_of(operand), std::move(member.path), member.method()};
}

// Follows the embedded fields, then takes an address or follows a pointer as the method requires.
Callee Generator::method_callee(const Operand& operand, const MethodPath& method) {
  Operand receiver =
      method.path.empty() ? operand : Operand::content(follow(place_of(operand), method.path));
  const Type* signature = unit_.descriptors.of(method.method->signature());
  if (is_interface(receiver.type)) {
    return {.signature = signature,
            .value = std::move(receiver),
            .selector = unit_.descriptors.selector_of(method.method)};
  }
  const bool has_pointer = receiver.type->kind == Kind::Pointer;
  if (method.method->pointer_receiver && !has_pointer) {
    receiver = {.form = Operand::Form::Address,
                .type = unit_.types.pointer_to(receiver.type),
                .place = place_of(receiver)};
  } else if (!method.method->pointer_receiver && has_pointer) {
    receiver = Operand::content(dereference(place_of(receiver)));
  }
  return {.signature = signature,
          .routine = &unit_.function(method.method),
          .receiver = std::move(receiver)};
}

// A closure that holds the receiver as it is now.
Register Generator::method_value(ExpressionId id, const syntax::Selector& selector, Target target) {
  const MethodPath method = method_path(id);
  const Callee callee = method_callee(operand(selector.operand), method);
  const Operand& receiver = callee.value ? *callee.value : *callee.receiver;
  const Register captured = push(receiver, receiver.type);
  at(id);
  if (is_interface(receiver.type)) code_.emit(Opcode::CheckNil, captured);
  const Routine& wrapper =
      unit_.method_wrapper({receiver.type, {}, method.method}, OperandSource::Closure);
  return make_closure(wrapper, captured, static_cast<int32_t>(slots_of(receiver.type)), target);
}

}  // namespace minigo::codegen
