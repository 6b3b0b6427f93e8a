// Constants, rounded to their types. In a generic function that can be done only now.
#include <bit>
#include <cstring>

#include "frontend/codegen/generator.h"

namespace minigo::codegen {
namespace {

// As a register holds it.
int64_t integer_bits(const types::ConstantValue& value) {
  if (value.kind() == types::ConstantKind::Bool) return value.bool_value() ? 1 : 0;
  if (const std::optional<int64_t> small = value.to_int64()) return *small;
  return static_cast<int64_t>(value.to_uint64().value_or(UINT64_MAX));
}

template <typename Value>
void write(std::byte* memory, Value value) {
  std::memcpy(memory, &value, sizeof value);
}

}  // namespace

const types::ConstantValue* Generator::constant_of(const Operand& operand) const {
  return operand.form == Operand::Form::Expression ? info().constant_of(operand.id) : nullptr;
}

// Also of a bool.
std::optional<int64_t> Generator::integer_constant(const Operand& operand) const {
  if (operand.form == Operand::Form::Integer) return operand.integer;
  if (!is_integer(operand.type) && operand.type->kind != Kind::Bool) return std::nullopt;
  if (const types::ConstantValue* value = constant_of(operand)) return integer_bits(*value);
  const types::Variable* variable = local_variable(operand);
  return variable != nullptr ? body_->bindings.at(variable).constant : std::nullopt;
}

bool Generator::is_nil(const Operand& operand) const {
  return operand.form == Operand::Form::Expression &&
         info().mode_of(operand.id) == types::Mode::Nil;
}

// Writes the value as memory holds it.
void Generator::encode(const types::ConstantValue& value, const Type* type, std::byte* memory) {
  switch (type->kind) {
    case Kind::String:
      return write(memory, *unit_.data.string(value.kind() == types::ConstantKind::String
                                                  ? value.string_value()
                                                  : code_point_to_string(value).string_value()));
    case Kind::Float32:
      return write(memory, value.to_float());
    case Kind::Float64:
      return write(memory, value.to_double());
    case Kind::Complex64:
      write(memory, value.to_float());
      return write(memory + sizeof(float), value.imaginary().to_float());
    case Kind::Complex128:
      write(memory, value.to_double());
      return write(memory + sizeof(double), value.imaginary().to_double());
    default:
      const int64_t bits = integer_bits(value);
      std::memcpy(memory, &bits, type->size);
  }
}

Register Generator::constant(const types::ConstantValue& value, const Type* type, Target target) {
  if (is_integer(type) || type->kind == Kind::Bool) return integer(integer_bits(value), target);
  if (type->kind == Kind::Float64) {
    return load_constant(wide(Opcode::ConstantFloat, 0, value.to_double()), kWord, target);
  }
  if (value.kind() == types::ConstantKind::String) {
    const Instruction load =
        wide(Opcode::ConstantString, 0, unit_.data.string(value.string_value()));
    if (type->kind == Kind::String) return load_constant(load, 2 * kWord, target);
    return convert(Operand::in(load_constant(load, 2 * kWord, {}), basic(Kind::String)), type,
                   target);
  }
  if (type->size == 2 * kWord) {
    std::byte* memory = unit_.data.constant(type->size);
    encode(value, type, memory);
    return load_constant(wide(Opcode::LoadGlobal16, 0, memory), 2 * kWord, target);
  }
  int64_t bits = 0;
  encode(value, type, reinterpret_cast<std::byte*>(&bits));
  return integer(bits, target);
}

Register Generator::integer(int64_t value, Target target) {
  return load_constant(wide(Opcode::Constant, 0, value), kWord, target);
}

Register Generator::zero(const Type* type, Target target) {
  if (type->size <= kWord) return integer(0, target);
  const Register result = destination(code_.top(), target, type);
  code_.emit(Opcode::Zero, result, 0, static_cast<int32_t>(slots_of(type)));
  return result;
}

Register Generator::load_constant(Instruction load, int32_t bytes, Target target) {
  if (target.anywhere()) {
    if (const std::optional<Register> shared = code_.loop_constant(load, bytes)) return *shared;
  }
  load.a = target.anywhere() ? code_.allocate(bytes) : target.reg;
  code_.emit(load);
  return load.a;
}

}  // namespace minigo::codegen
