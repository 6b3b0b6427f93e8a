#include "compiler/lower/memory.h"

namespace minigo::lower {

Operand zero_of(ir::Builder& code, const Type* type) {
  if (!is_split(type)) return {type, {code.allocate(type)}};
  Operand zero{type};
  for (const Part& part : parts_of(type)) zero.words.push_back(code.zero(part.type));
  return zero;
}

Operand read(ir::Builder& code, ir::Address address, const Type* type, ir::Flags flags) {
  if (!is_split(type)) {
    const Value copy = code.allocate(type);
    code.copy(copy, code.compute(address), code.integer(size_of(type)), type,
              flags | ir::kNoOverlap | ir::kInitializes);
    return {type, {copy}};
  }
  Operand value{type};
  for (const Part& part : parts_of(type)) {
    value.words.push_back(code.load(part.type, part.width, address + part.offset,
                                    flags | (part.is_length ? ir::kLength : 0)));
  }
  return value;
}

void write(ir::Builder& code, ir::Address address, const Operand& value, ir::Flags flags) {
  if (!is_split(value.type)) {
    return code.copy(code.compute(address), value.only(), code.integer(size_of(value.type)),
                     value.type, flags | ir::kNoOverlap);
  }
  const Value* word = value.words.data();
  for (const Part& part : parts_of(value.type)) {
    code.store(*word++, part.width, address + part.offset, flags);
  }
}

void initialize(ir::Builder& code, ir::Address address, const Operand& value) {
  if (!is_split(value.type)) return write(code, address, value, ir::kInitializes);
  const Parts parts = parts_of(value.type);
  for (size_t i = 0; i < parts.size(); ++i) {
    if (code.function().constant_of(value.words[i]) == 0) continue;
    code.store(value.words[i], parts[i].width, address + parts[i].offset, ir::kInitializes);
  }
}

Value new_holding(ir::Builder& code, const Operand& value) {
  if (!is_split(value.type)) {
    const ir::Instruction& source = code.function()[value.only()];
    if (source.op == Op::New && !source.has(ir::kByReference)) return value.only();
  }
  const Value address = code.allocate(value.type);
  initialize(code, {address}, value);
  return address;
}

Value in_memory(ir::Builder& code, const Operand& value) {
  return is_split(value.type) ? new_holding(code, value) : value.only();
}

Merge::Merge(ir::Builder& code, const Type* type) : code_(code), type_(type) {
  if (!is_split(type)) {
    address_ = code.allocate(type);
    return;
  }
  for (const Part& part : parts_of(type))
    variables_.push_back(code.function().add_variable(part.type));
}

void Merge::set(const Operand& value) const {
  if (address_ != Value::None) return write(code_, {address_}, value);
  for (size_t i = 0; i < variables_.size(); ++i) code_.set(variables_[i], value.words[i]);
}

Operand Merge::get() const {
  if (address_ != Value::None) return {type_, {address_}};
  Operand value{type_};
  for (const ir::Variable variable : variables_) value.words.push_back(code_.get(variable));
  return value;
}

}  // namespace minigo::lower
