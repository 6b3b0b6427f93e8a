// Explicit conversions. Most change only the type, and cost nothing.
#include "frontend/codegen/generator.h"

namespace minigo::codegen {
namespace {

using enum Opcode;

bool is_byte_slice(const Type* type) {
  return type->kind == Kind::Slice && type->element->kind == Kind::Uint8;
}

bool is_numeric(const Type* type) { return is_integer(type) || is_float(type) || is_complex(type); }

// The numeric kinds are numbered alike in the checker and the runtime.
bool fits(const types::ConstantValue& value, const Type* numeric) {
  return types::represent(value, static_cast<types::BasicKind>(numeric->kind)).has_value();
}

}  // namespace

// One instruction with one operand.
Register Generator::apply(Opcode opcode, const Operand& operand, const Type* result_type,
                          Target target) {
  const Register mark = code_.top();
  const Register value = evaluate(operand);
  if (result_type->kind == Kind::String && operand.type->kind == Kind::Slice) {
    watch_elements(value, operand.type->element, false, operand.id);
  }
  const Register result = destination(mark, target, result_type);
  code_.emit(opcode, result, value);
  return result;
}

Register Generator::convert(const Operand& operand, const Type* type, Target target) {
  const Type* from = operand.type;
  if (is_nil(operand) || is_interface(type)) return evaluate_as(operand, type, target);
  // Only a conversion to a type parameter leaves a constant unconverted.
  if (const types::ConstantValue* value = constant_of(operand);
      value != nullptr && is_numeric(type) && fits(*value, type)) {
    return constant(*value, type, target);
  }
  if (from->kind == type->kind) return evaluate(operand, target);
  if (type->kind == Kind::String) {
    if (is_integer(from)) return apply(RuneToString, operand, type, target);
    return apply(is_byte_slice(from) ? BytesToString : RunesToString, operand, type, target);
  }
  if (from->kind == Kind::String) {
    const Register slice =
        apply(is_byte_slice(type) ? StringToBytes : StringToRunes, operand, type, target);
    // Go leaves no spare capacity after a constant, so appends to one never share memory.
    if (constant_of(operand) != nullptr) move(slice + kCapacity, slice + kLength, kWord);
    return slice;
  }
  if (from->kind == Kind::Slice) return convert_slice(operand, type, target);
  if (is_complex(from)) return convert_complex(operand, type);
  if (is_float(from)) return convert_float(operand, type, target);
  if (is_integer(from)) return convert_integer(operand, type, target);
  return evaluate(operand, target);
}

Register Generator::convert_integer(const Operand& operand, const Type* type, Target target) {
  const Register mark = code_.top();
  const Type* from = operand.type;
  if (is_float(type)) {
    const bool may_be_huge = is_unsigned(from) && !is_narrow(from);
    const Opcode to_double = may_be_huge ? UintToFloat : IntToFloat;
    const Opcode to_single = may_be_huge ? UintToFloat32 : IntToFloat32;
    return apply(type->kind == Kind::Float64 ? to_double : to_single, operand, type, target);
  }
  if (is_narrow(type) && type->size <= from->size) {
    return extend(evaluate(operand, kLoose), type, mark, target);
  }
  // Widening keeps the value, unless a negative one becomes narrow and unsigned.
  const bool keeps_bits = !is_narrow(type) || is_signed(type) || is_unsigned(from);
  if (keeps_bits) return evaluate(operand, {target.reg, target.fresh});
  return extend(evaluate(operand), type, mark, target);
}

Register Generator::convert_float(const Operand& operand, const Type* type, Target target) {
  const Register mark = code_.top();
  if (is_float(type)) {
    return apply(type->kind == Kind::Float64 ? WidenFloat : NarrowFloat, operand, type, target);
  }
  const Type* wide_type = basic(Kind::Float64);
  const Operand value = Operand::in(convert(operand, wide_type, {}), wide_type);
  // What is out of range gives the same bits as the instructions that Go's compiler picks.
  Opcode opcode = is_signed(type) ? FloatToInt : FloatToUint;
  if (is_narrow(type)) opcode = type->kind == Kind::Uint32 ? FloatToInt : FloatToInt32;
  return extend(apply(opcode, value, type, target), type, mark, target);
}

Register Generator::convert_complex(const Operand& operand, const Type* type) {
  const Register value = evaluate(operand);
  const Register result = code_.allocate(type);
  const Opcode opcode = type->kind == Kind::Complex128 ? WidenFloat : NarrowFloat;
  code_.emit(opcode, result, value);
  code_.emit(opcode, result + static_cast<int32_t>(type->size / 2),
             value + static_cast<int32_t>(operand.type->size / 2));
  return result;
}

// To an array, or to a pointer to one.
Register Generator::convert_slice(const Operand& slice, const Type* type, Target target) {
  const Type* array = type->kind == Kind::Pointer ? type->element : type;
  const Register value = evaluate(slice);
  const Operand lengths[] = {Operand::in(value + kLength, basic(Kind::Int)),
                             Operand::constant(array->length, basic(Kind::Int))};
  const Label enough = code_.new_label();
  branch_on_comparison(Operator::GreaterEqual, lengths[0], lengths[1], {}, true, enough);
  call_runtime("panicSliceConvert", lengths);
  code_.bind(enough);
  return type == array ? load(Place::behind(value, array, true), target) : value;
}

// For a string that is looked at and not kept: string(bytes) then needs no copy, since a slice
// starts as a string does.
Operand Generator::borrowed_string(const Operand& string) {
  const auto* call = options_.optimize ? pending<syntax::Call>(string) : nullptr;
  if (call == nullptr || string.type->kind != Kind::String ||
      info().mode_of(call->function) != types::Mode::Type) {
    return string;
  }
  const Operand bytes = operand(file()[call->arguments].front());
  if (!is_byte_slice(bytes.type)) return string;
  const Register slice = evaluate(bytes);
  watch_elements(slice, bytes.type->element, false, bytes.id);
  return Operand::in(slice, string.type);
}

}  // namespace minigo::codegen
