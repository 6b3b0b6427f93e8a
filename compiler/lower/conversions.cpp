#include "compiler/lower/conversions.h"

#include "compiler/lower/constants.h"
#include "compiler/lower/expressions.h"
#include "compiler/lower/interfaces.h"
#include "compiler/lower/memory.h"
#include "compiler/lower/strings.h"

namespace minigo::lower {
namespace {

bool is_numeric(const Type* type) { return is_integer(type) || is_float(type) || is_complex(type); }

// The numeric kinds are numbered alike in the checker and the runtime.
bool fits(const types::ConstantValue& value, const Type* numeric) {
  return types::represent(value, static_cast<types::BasicKind>(numeric->kind)).has_value();
}

Value integer_to_float(ir::Builder& code, const Operand& value, const Type* type) {
  const bool is_single = type->kind == Kind::Float32;
  const Op op = is_single ? Op::IntToFloat32 : Op::IntToFloat;
  const Value x = value.only(), direct = code.unary(op, x);
  if (is_signed(value.type) || value.type->size < kWord) return direct;
  // Halving brings a huge number into range. Keeping its last bit makes it round as the whole
  // would.
  const Value half = code.unary(op, code.binary(Op::Or, code.binary(Op::ShiftRightUnsigned, x, 1),
                                                code.binary(Op::And, x, 1)));
  return code.select({Condition::GreaterEqual, x, code.integer(0)}, direct,
                     code.binary(is_single ? Op::AddFloat32 : Op::AddFloat, half, half));
}

// What is out of range gives the same bits as the instructions that Go's compiler picks.
Value float_to_integer(ir::Builder& code, Value x, const Type* type) {
  if (type->size < kWord) {
    const Op op = type->kind == Kind::Uint32 ? Op::FloatToInt : Op::FloatToInt32;
    return code.extend(code.unary(op, x), width_of(type));
  }
  const Value direct = code.unary(Op::FloatToInt, x);
  if (is_signed(type)) return direct;
  const Value top = code.function().constant(ir::Type::Float64, std::bit_cast<int64_t>(0x1p63));
  const Value rest = code.unary(Op::FloatToInt, code.binary(Op::SubtractFloat, x, top));
  return code.select({Condition::FloatLess, x, top}, direct, code.binary(Op::Or, rest, INT64_MIN));
}

Value resize_float(ir::Builder& code, Value x, ir::Type type) {
  if (code.function()[x].type == type) return x;
  return code.unary(type == ir::Type::Float64 ? Op::WidenFloat : Op::NarrowFloat, x);
}

Operand convert_number(ir::Builder& code, Operand value, const Type* type) {
  if (is_integer(value.type)) {
    const Value result = is_float(type) ? integer_to_float(code, value, type)
                                        : code.extend(value.only(), width_of(type));
    return {type, {result}};
  }
  if (is_integer(type)) {
    return {type,
            {float_to_integer(code, resize_float(code, value.only(), ir::Type::Float64), type)}};
  }
  for (Value& word : value.words) word = resize_float(code, word, parts_of(type)[0].type);
  return {type, value.words};
}

// To an array, or to a pointer to one.
Operand convert_slice(Body& body, const Operand& slice, const Type* type) {
  const Type* array = type->kind == Kind::Pointer ? type->element : type;
  body.code.check({ir::CheckKind::ArrayLength}, body.code.integer(array->length), slice.length());
  if (type != array) return {type, {slice.data()}};
  return read(body.code, {slice.data()}, array, body.watch(ir::kWatchRead));
}

// Go lets one expression take a pointer through uintptr and back. Escape analysis must see that the
// result is that pointer still.
void add_source_pointers(const ir::Function& function, Value number, ir::Values& pointers) {
  const ir::Instruction& step = function[number];
  if (step.op == Op::Reinterpret && function[step.operands[0]].type == ir::Type::Pointer) {
    pointers.push_back(step.operands[0]);
  } else if (ir::is_binary(step.op) || ir::is_unary(step.op)) {
    for (const Value operand : step.operands) add_source_pointers(function, operand, pointers);
  }
}

Value address_to_pointer(ir::Builder& code, Value number) {
  ir::Values operands{number};
  add_source_pointers(code.function(), number, operands);
  return code.add({.op = Op::Reinterpret, .type = ir::Type::Pointer, .operands = operands});
}

}  // namespace

Operand conversion(Body& body, ExpressionId id, ExpressionId operand) {
  const Type* type = body.source.type_of(id);
  if (body.source.is_nil(operand)) return zero_of(body.code, type);
  // Only a conversion to a type parameter leaves a constant unconverted.
  const types::ConstantValue* exact = body.info().constant_of(operand);
  if (exact != nullptr && is_numeric(type) && fits(*exact, type))
    return constant(body, *exact, type);
  Operand value = evaluate(body, operand);
  body.origins.at(id);
  if (body.is_watched) body.origins.at_access(id, operand);
  return convert(body, std::move(value), type);
}

Operand convert(Body& body, Operand value, const Type* type) {
  const Type* from = value.type;
  if (is_interface(type)) return assigned_to(body, std::move(value), type);
  if (from->kind == type->kind) return {type, std::move(value.words)};
  if (type->kind == Kind::String) return to_string(body, value, type);
  if (from->kind == Kind::String) return from_string(body, value, type);
  if (from->kind == Kind::Slice) return convert_slice(body, value, type);
  if (is_numeric(from) && is_numeric(type))
    return convert_number(body.code, std::move(value), type);
  if (is_integer(from)) return {type, {address_to_pointer(body.code, value.only())}};
  return {type, {body.code.reinterpret(value.only(), parts_of(type)[0].type)}};
}

}  // namespace minigo::lower
