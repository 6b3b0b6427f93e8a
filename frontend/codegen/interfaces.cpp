// Putting values into interfaces, and getting them out. An interface is a type and a word. If it
// has methods, it points a little way into the type's descriptor, where Go code expects an itab.
#include "frontend/codegen/generator.h"

namespace minigo::codegen {

Register Generator::box(const Operand& operand, const Type* interface, Target target) {
  const Register mark = code_.top();
  const Type* type = operand.type;
  const uintptr_t offset = first_word_offset(interface);
  if (const types::ConstantValue* value = constant_of(operand);
      value != nullptr && !type->direct() && type->kind != Kind::Slice) {
    std::byte* memory = unit_.data.constant(sizeof(runtime::Interface) + type->size);
    std::byte* boxed = memory + sizeof(runtime::Interface);
    encode(*value, type, boxed);
    new (memory) runtime::Interface{first_word(type, offset), reinterpret_cast<uint64_t>(boxed)};
    return load_constant(wide(Opcode::LoadGlobal16, 0, memory), 2 * kWord, target);
  }
  const Register value = evaluate(operand);
  const Register result = destination(mark, target, unit_.types.any_type());
  code_.emit(type->direct() ? Opcode::MakeInterface : Opcode::BoxInterface, result, value,
             static_cast<int32_t>(offset));
  code_.extra(type);
  return result;
}

Register Generator::convert_interface(const Operand& operand, const Type* interface,
                                      Target target) {
  const Register mark = code_.top();
  const Register value = evaluate(operand);
  const Register result = destination(mark, target, interface);
  code_.emit(Opcode::ConvertInterface, result, value,
             static_cast<int32_t>(first_word_offset(interface)));
  return result;
}

// Of an interface that is known to hold, or to implement, `type`.
Place Generator::dynamic_value(Register interface, const Type* type) {
  if (is_interface(type)) {
    return Place::in_frame(convert_interface(Operand::in(interface, type), type, {}), type);
  }
  if (type->direct()) return Place::in_frame(interface + kInterfaceWord, type);
  Place place = Place::behind(interface + kInterfaceWord, type, true);
  place.is_private = true;
  return place;
}

void Generator::branch_on_type(Register interface, const Type* type, bool when, Label label) {
  if (is_interface(type)) {
    code_.jump(when ? Opcode::JumpIfImplements : Opcode::JumpUnlessImplements, interface, 0, label);
  } else {
    code_.jump(when ? Opcode::JumpIfType : Opcode::JumpUnlessType, interface, 0, label);
  }
  code_.extra(type);
}

Register Generator::type_assertion(ExpressionId id, const syntax::TypeAssertion& assertion,
                                   Target target) {
  const Type* type = type_of(assertion.type);
  hoist_calls(assertion.operand);
  if (!has_second_value(id)) {
    const Register interface = evaluate(assertion.operand);
    at(id);
    code_.emit(
        wide(is_interface(type) ? Opcode::AssertImplements : Opcode::AssertType, interface, type));
    code_.extra(type_of(assertion.operand));
    return load(dynamic_value(interface, type), target);
  }
  const Register value = code_.allocate(type), holds = code_.allocate(kWord);
  const Register interface = evaluate(assertion.operand);
  const Label fails = code_.new_label(), done = code_.new_label();
  branch_on_type(interface, type, false, fails);
  evaluate_into(Operand::content(dynamic_value(interface, type)), type, {value});
  integer(1, {holds});
  code_.jump(done);
  code_.bind(fails);
  code_.emit(Opcode::Zero, value, 0, holds + kWord - value);
  code_.bind(done);
  code_.release(holds + kWord);
  return value;
}

void Generator::type_switch(StatementId id, const syntax::TypeSwitch& statement) {
  this->statement(statement.init);
  hoist_calls(statement.operand);
  const Register interface = evaluate(statement.operand);
  const Label done = targets_of(id).leave;
  const auto clauses = file()[statement.clauses];

  const auto [labels, fallback] = label_clauses(clauses, done);
  for (size_t i = 0; i < clauses.size(); ++i) {
    for (ExpressionId value : file()[file().get<syntax::CaseClause>(clauses[i]).values]) {
      if (info().mode_of(value) == types::Mode::Type) {
        branch_on_type(interface, type_of(value), true, labels[i]);
      } else {
        code_.jump(Opcode::JumpIfEqualImmediate, interface, 0, labels[i]);
      }
    }
  }
  code_.jump(fallback);

  const Register mark = code_.top();
  for (size_t i = 0; i < clauses.size(); ++i) {
    code_.bind(labels[i]);
    if (const types::Variable* variable = info().clause_variable(clauses[i])) {
      const Operand value = Operand::content(dynamic_value(interface, descriptor(variable->type)));
      declare(variable, &value);
    }
    statements(file().get<syntax::CaseClause>(clauses[i]).body);
    code_.jump(done);
    code_.release(mark);
  }
  code_.bind(done);
}

}  // namespace minigo::codegen
