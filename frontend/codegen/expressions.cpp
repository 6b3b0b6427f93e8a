// Evaluating an expression: the choice among its forms, and those forms that need no file of their
// own.
#include <cassert>

#include "frontend/codegen/generator.h"

namespace minigo::codegen {

using Form = Operand::Form;

// A constant keeps its parentheses, since only the whole of it has its final type.
ExpressionId Generator::bare(ExpressionId id) const {
  return info().mode_of(id) == types::Mode::Constant ? id : file().unparenthesized(id);
}

Operand Generator::operand(ExpressionId id) {
  id = bare(id);
  return {.type = type_of(id), .id = id};
}

bool Generator::has_second_value(ExpressionId id) const {
  return info().type_of(id)->is<types::Tuple>();
}

Operands Generator::operands(Expressions ids) {
  Operands list;
  const auto* tuple = ids.size() == 1
                          ? info().type_of(file().unparenthesized(ids[0]))->as<types::Tuple>()
                          : nullptr;
  if (tuple == nullptr) {
    for (ExpressionId id : ids) list.push_back(operand(id));
    return list;
  }
  Register reg = evaluate(ids[0]);
  for (const types::Variable* variable : tuple->variables) {
    const Type* type = descriptor(variable->type);
    list.push_back(Operand::in(reg, type));
    list.back().owned = true;
    reg += static_cast<Register>(slots_of(type));
  }
  return list;
}

Register Generator::evaluate(const Operand& operand, Target target) {
  switch (operand.form) {
    case Form::Content:
      return load(operand.place, target);
    case Form::Address:
      return address_of(operand.place, target);
    case Form::Integer:
      return integer(operand.integer, target);
    case Form::Slice:
      return slice_of(operand.type, operand.elements, target);
    default:
      return evaluate(operand.id, target);
  }
}

// Several values end up side by side, as a call leaves its results.
Register Generator::evaluate(ExpressionId id, Target target) {
  id = bare(id);
  if (auto hoisted = body_->hoisted.extract(id)) return hoisted.mapped();
  if (const types::ConstantValue* value = info().constant_of(id)) {
    return constant(*value, type_of(id), target);
  }
  if (info().mode_of(id) == types::Mode::Nil) return zero(type_of(id), target);

  const auto& node = file()[id].node;
  if (const auto* binary = std::get_if<syntax::Binary>(&node)) {
    const Operator operation = binary->operation;
    if (operation <= Operator::LogicalAnd) return logical(id, target);
    const Operand left = operand(binary->left), right = operand(binary->right);
    return operation <= Operator::GreaterEqual ? comparison(operation, left, right, id, target)
                                               : arithmetic(operation, left, right, id, target);
  }
  if (const auto* call = std::get_if<syntax::Call>(&node))
    return call_expression(id, *call, target);
  if (const auto* index = std::get_if<syntax::Index>(&node)) {
    return index_expression(id, *index, target);
  }
  if (const auto* operation = std::get_if<syntax::Unary>(&node))
    return unary(id, *operation, target);
  if (const auto* slice = std::get_if<syntax::SliceExpression>(&node)) {
    return slice_expression(id, *slice, target);
  }
  if (const auto* assertion = std::get_if<syntax::TypeAssertion>(&node)) {
    return type_assertion(id, *assertion, target);
  }
  if (const auto* literal = std::get_if<syntax::FunctionLiteral>(&node)) {
    return function_literal(id, *literal, target);
  }
  if (std::holds_alternative<syntax::CompositeLiteral>(node)) return composite_literal(id, target);
  return named_value(id, target);
}

// With the implicit conversion of an assignment to `type`.
Register Generator::evaluate_as(const Operand& operand, const Type* type, Target target) {
  if (is_nil(operand)) return zero(type, target);
  if (!is_interface(type)) return evaluate(operand, target);
  if (!is_interface(operand.type)) return box(operand, type, target);
  const bool is_alike = first_word_offset(type) == first_word_offset(operand.type);
  return is_alike ? evaluate(operand, target) : convert_interface(operand, type, target);
}

void Generator::evaluate_into(const Operand& operand, const Type* type, Target target) {
  const Register mark = code_.top();
  const Register value = evaluate_as(operand, type, target);
  if (type->size != 0) move(target.reg, value, slots_of(type));
  code_.release(mark);
}

Register Generator::push(const Operand& operand, const Type* type) {
  const Register reg = code_.allocate(type);
  evaluate_into(operand, type, {reg, true});
  return reg;
}

// The same operand, with nothing left to do that could have an effect.
Operand Generator::evaluated(const Operand& operand) {
  if (is_nil(operand) || constant_of(operand) != nullptr || integer_constant(operand))
    return operand;
  return Operand::in(evaluate(operand), operand.type);
}

// For an array, or a pointer to one, of which only the length is wanted.
void Generator::evaluate_for_effects(const Operand& array) {
  if (array.form == Form::Expression && calls_or_receives(info(), array.id)) evaluate(array);
}

// An identifier or a selector.
Register Generator::named_value(ExpressionId id, Target target) {
  const Register mark = code_.top();
  const Operand name = operand(id);
  if (const std::optional<int64_t> value = integer_constant(name)) return integer(*value, target);
  if (const Routine* function = known_function(id)) return make_closure(*function, mark, 0, target);
  const types::Selection* selection = info().selection_of(id);
  if (selection != nullptr && selection->kind == types::SelectionKind::MethodValue) {
    return method_value(id, file().get<syntax::Selector>(id), target);
  }
  return load(place_of(name), target);
}

Register Generator::index_expression(ExpressionId id, const syntax::Index& index, Target target) {
  if (info().instance_of(id) != nullptr) return named_value(id, target);
  if (!has_second_value(id)) return load(element_place(id, index, false), target);

  const Type* type = type_of(id);
  const Register value = code_.allocate(type), found = code_.allocate(kWord);
  const Place element = element_place(id, index, false);
  at(id);
  watch_map(element.base, false, id);
  code_.emit(Opcode::MapFind, found, element.base, element.index);
  code_.extra(element.root_type);
  if (type->size != 0)
    code_.emit(Opcode::LoadOrZero, value, found, static_cast<int32_t>(type->size));
  extend(value, type, found + kWord, {value});
  code_.emit(Opcode::NotEqualImmediate, found, found, 0);
  code_.release(found + kWord);
  return value;
}

Register Generator::unary(ExpressionId id, const syntax::Unary& unary, Target target) {
  const Register mark = code_.top();
  const Operand value = operand(unary.operand);
  switch (unary.operation) {
    case Operator::Negate:
      return negate(value, target);
    case Operator::Complement:
      return complement(value, target);
    case Operator::Not: {
      const Register truth = evaluate(value);
      const Register result = destination(mark, target, value.type);
      code_.emit(Opcode::XorImmediate, result, truth, 1);
      return result;
    }
    case Operator::Dereference:
      return load(place_of(id), target);
    case Operator::Address:
      if (pending<syntax::CompositeLiteral>(value) != nullptr) {
        return new_composite(value.id, value.type, target);
      }
      return address_of(place_of(value), target);
    case Operator::Receive: {
      const Register channel = evaluate(value);
      at(id);
      about(value.id);
      return receive(channel, value.type->element, has_second_value(id), target);
    }
    default:
      return evaluate(value, target);
  }
}

// A new register that holds array[:].
Register Generator::slice_of_array(const Place& array) {
  const Register slice = code_.allocate(3 * kWord);
  move(slice, address_of(array, {slice}), kWord);
  integer(array.type->length, {slice + kLength});
  integer(array.type->length, {slice + kCapacity});
  code_.release(slice + 3 * kWord);
  return slice;
}

Register Generator::slice_expression(ExpressionId id, const syntax::SliceExpression& slice,
                                     Target target) {
  const Register mark = code_.top();
  const ExpressionId parts[] = {slice.operand, slice.low, slice.high, slice.max};
  hoist_calls(parts);
  const Operand whole = operand(slice.operand);
  const Type* type = type_of(id);
  const bool of_array = whole.type->kind == Kind::Array || whole.type->kind == Kind::Pointer;
  Register source = 0;
  if (of_array) {
    Place array = whole.type->kind == Kind::Array
                      ? place_of(whole)
                      : Place::behind(evaluate(whole), whole.type->element);
    array.source = id;
    source = slice_of_array(array);
  } else {
    source = evaluate(whole);
  }
  const bool has_low = slice.low != ExpressionId::None, has_high = slice.high != ExpressionId::None;
  if (!has_low && !has_high) return source;

  uint8_t unsigned_bounds = 0;
  const auto bound = [&](ExpressionId expression, uint8_t bit) {
    const Operand value = operand(expression);
    if (is_unsigned(value.type)) unsigned_bounds |= bit;
    return value;
  };
  const bool is_string = type->kind == Kind::String, full = slice.max != ExpressionId::None;
  const Register low = has_low ? evaluate(bound(slice.low, 1)) : is_string || full ? integer(0) : 0;
  Register high = source + kLength;
  if (full) {
    high = push(bound(slice.high, 2), basic(Kind::Int));
    push(bound(slice.max, 4), basic(Kind::Int));
  } else if (has_high) {
    high = evaluate(bound(slice.high, 2));
  }

  at_bounds_check(id, unsigned_bounds);
  const Register result = destination(mark, target, type);
  const int16_t array_flag = of_array ? 1 : 0;
  if (is_string) {
    code_.emit(Opcode::Substring, result, source, low);
    code_.extra(int64_t{0}, high);
  } else if (!has_low && !full) {
    code_.emit(Opcode::ResliceHigh, result, source, high, array_flag);
  } else {
    const Opcode opcode = full       ? Opcode::ResliceFull
                          : has_high ? Opcode::Reslice
                                     : Opcode::ResliceLow;
    code_.emit(opcode, result, source, low, array_flag);
    code_.extra(size_of(type->element), has_high ? high : 0);
  }
  return result;
}

}  // namespace minigo::codegen
